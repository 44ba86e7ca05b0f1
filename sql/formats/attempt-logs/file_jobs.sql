-- The jobs that one file of attempts lists, for sorting them into batches. One whose tasks are listed elsewhere
-- counts as running.
-- Grain: one row per job; rows without one share the null job.
SELECT
    getvariable('stage')::VARCHAR AS stage,
    getvariable('unit')::VARCHAR AS unit,
    job_id::VARCHAR AS job_id,
    min(coalesce(submit_us, start_us))::BIGINT AS first_us,
    max(greatest(submit_us, start_us, end_us))::BIGINT AS last_us,
    (2 * count(*))::BIGINT AS events,
    count(*) FILTER (task IS NULL)::BIGINT AS unended
FROM listed_attempts
GROUP BY job_id
ORDER BY job_id
