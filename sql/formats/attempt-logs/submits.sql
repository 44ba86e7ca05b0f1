-- Each attempt was asked for once.
-- Grain: one row per attempt, or per row that stands for tasks that are not listed.
SELECT
    job_id::VARCHAR AS job_id,
    task_index::INTEGER AS task_index,
    0::INTEGER AS part,
    attempt::INTEGER AS ordinal,
    submit_us::BIGINT AS at_us,
    true AS is_request,
    submits::BIGINT AS submits,
    (submits * cpu)::DECIMAL(38, 12) AS cpu,
    (submits * memory)::DECIMAL(38, 12) AS memory,
    (submits * gpu)::DECIMAL(38, 12) AS gpu
FROM numbered_attempts AS attempts
ORDER BY job_id, task_index, attempts.attempt, attempts.file, attempts.ordinal
