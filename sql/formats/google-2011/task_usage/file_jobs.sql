-- The jobs that have usage in one part. Usage has no say in which batch a job joins.
-- Grain: one row per job.
SELECT DISTINCT
    getvariable('stage')::VARCHAR AS stage,
    getvariable('unit')::VARCHAR AS unit,
    job_id::BIGINT AS job_id,
    NULL::BIGINT AS first_us,
    NULL::BIGINT AS last_us,
    0::BIGINT AS events,
    0::BIGINT AS unended
FROM usage_parts
ORDER BY job_id
