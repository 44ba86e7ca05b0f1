-- The input that a unit was trained on, in short, by which later runs tell whether it still holds.
-- Grain: one row per machine and day.
SELECT machine_id, metric, day, mean, last_at
FROM machine_days
SEMI JOIN unit_machines USING (machine_id)
WHERE metric = getvariable('metric') AND getvariable('is_main')
ORDER BY machine_id, day
