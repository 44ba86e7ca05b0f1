-- The time of a file's events or instances.
-- Grain: one row.
SELECT
    min(file_jobs.first_us)::DOUBLE AS first_us,
    min(file_jobs.first_us)::DOUBLE AS covered_from_us,
    max(last_us)::DOUBLE AS last_us,
    NULL AS first_id
FROM file_jobs
