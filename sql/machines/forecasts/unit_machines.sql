-- Numbers the unit's machines as its models know them. Those that joined since come last.
-- Grain: one row per machine, those that have left too.
SELECT (row_number() OVER (ORDER BY is_new, machine_id) - 1)::INTEGER AS machine, machine_id, is_served
FROM (
    SELECT machine_id, trained.batch IS NULL AS is_new, served.batch IS NOT NULL AS is_served
    FROM (SELECT DISTINCT machine_id, batch FROM trained_machines WHERE batch = getvariable('trained_batch')) AS trained
    FULL JOIN (FROM served_machines WHERE batch = getvariable('batch')) AS served USING (machine_id)
)
ORDER BY machine
