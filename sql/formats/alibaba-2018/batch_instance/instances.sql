-- The attempts of instances in one piece, sorted so that a batch of jobs can skip most of them.
-- Grain: one row per attempt.
SELECT
    job_id::VARCHAR AS job_id,
    task::VARCHAR AS task,
    attempt::INTEGER AS attempt,
    coalesce(has_ended, false)::BOOLEAN AS has_ended,
    start_us::BIGINT AS start_us,
    end_us::BIGINT AS end_us,
    cpu_used::DOUBLE AS cpu_used,
    memory_used::DOUBLE AS memory_used,
    outcome::VARCHAR AS outcome,
    cpu_peak::DOUBLE AS cpu_peak,
    memory_peak::DOUBLE AS memory_peak,
    machine_id::VARCHAR AS machine_id
FROM parsed_rows
WHERE job_id IS NOT NULL
ORDER BY job_id, ordinal
