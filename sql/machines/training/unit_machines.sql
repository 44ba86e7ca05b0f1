-- Numbers the machines of the unit's batch.
-- Grain: one row per machine.
SELECT (row_number() OVER (ORDER BY machine_id) - 1)::INTEGER AS machine, machine_id FROM fleet_batches WHERE batch = getvariable('batch') ORDER BY machine
