-- The batch that each machine is forecast in. One that joined after the training goes with the last batch, and if there
-- are very many, into further ones that borrow the last's models.
-- Grain: one row per machine that is in the input.
WITH trained AS (
    SELECT DISTINCT machine_id, batch FROM trained_machines
),

joiners AS (
    SELECT
        machine_id,
        (SELECT max(batch) FROM trained) + (row_number() OVER (ORDER BY machine_id) - 1) // (SELECT count(*) FROM fleet_batches WHERE batch = 0) AS batch
    FROM fleet_machines
    ANTI JOIN trained USING (machine_id)
)

SELECT machine_id, batch::INTEGER AS batch FROM (FROM trained SEMI JOIN fleet_machines USING (machine_id) UNION ALL FROM joiners)
