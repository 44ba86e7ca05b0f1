-- What was forecast at one day's start, for that day and the six after it. `record` is the highest peak of the five weeks before.
-- Grain: one row per machine and day.
SELECT
    machine_id::VARCHAR AS machine_id,
    getvariable('metric')::VARCHAR AS metric,
    getvariable('origin')::DATE AS origin,
    (getvariable('origin')::DATE + ahead)::DATE AS day,
    level::DOUBLE AS level,
    median::DOUBLE AS median,
    record::DOUBLE AS record,
    getvariable('quantile')::DOUBLE AS quantile
FROM peaks
JOIN (SELECT DISTINCT number, machine_id FROM known_days) USING (number)
ORDER BY machine_id, day
