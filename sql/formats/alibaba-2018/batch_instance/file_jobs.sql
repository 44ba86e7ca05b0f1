-- The jobs that have instances in one piece. Like those of batch_task they count as running, which batches them by id.
-- Grain: one row per job.
SELECT
    getvariable('stage')::VARCHAR AS stage,
    getvariable('unit')::VARCHAR AS unit,
    job_id::VARCHAR AS job_id,
    min(start_us)::BIGINT AS first_us,
    max(greatest(start_us, end_us))::BIGINT AS last_us,
    (2 * count(*))::BIGINT AS events,
    1::BIGINT AS unended
FROM instances
GROUP BY job_id
ORDER BY job_id
