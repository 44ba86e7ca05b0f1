-- The tasks that one part speaks of, as its first event of each has them.
-- Grain: one row per task.
SELECT
    job_id::BIGINT AS job_id,
    task_index::INTEGER AS task_index,
    getvariable('part')::INTEGER AS part,
    arg_min(user_name, ordinal)::VARCHAR AS user_name,
    arg_min(priority, ordinal)::INTEGER AS priority
FROM parsed_rows
WHERE has_id
GROUP BY job_id, task_index
ORDER BY job_id, task_index
