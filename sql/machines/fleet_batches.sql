-- Deals the machines into batches of one size, each of which has its own models. A batch has at most
-- `machines.batch` machines and 10 million values, and is a random sample of the fleet.
-- Grain: one row per machine.
WITH counted AS (
    SELECT ceil(max(machines) / least(getvariable('machines.batch'), greatest(1, 10000000 // max(length))))::INTEGER AS batches FROM fleet_spans
),

dealt AS (
    SELECT machine_id, (row_number() OVER (ORDER BY md5(machine_id), machine_id) - 1) % batches AS batch FROM fleet_machines, counted
)

SELECT machine_id::VARCHAR AS machine_id, batch::INTEGER AS batch FROM dealt ORDER BY batch, machine_id
