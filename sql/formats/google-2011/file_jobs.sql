-- The jobs that one part of events speaks of, for sorting them into batches. Each SUBMIT is followed by one
-- ending, so a job is still running while it has more of the first.
-- Grain: one row per job; rows without one share the null job.
SELECT
    getvariable('stage')::VARCHAR AS stage,
    getvariable('unit')::VARCHAR AS unit,
    job_id::BIGINT AS job_id,
    min(at_us)::BIGINT AS first_us,
    max(at_us)::BIGINT AS last_us,
    count(*)::BIGINT AS events,
    (count(at_us) FILTER (kind = 'submit') - count(at_us) FILTER (kind = 'end'))::BIGINT AS unended
FROM parsed_rows
GROUP BY job_id
ORDER BY job_id
