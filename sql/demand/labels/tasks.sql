-- Each task's life, from its attempts, and its usage as the format measures it.
-- Grain: one row per task.
WITH lives AS (
    SELECT
        job_id,
        task_index,
        any_value(task_name) AS task_name,
        arg_min(owner, attempt) AS owner,
        arg_min(priority, attempt) AS priority,
        min(least(submitted_at, started_at, ended_at)) AS first_at,
        max(greatest(submitted_at, started_at, ended_at)) AS last_at,
        arg_min(submits > 0, attempt) AS begins_with_submit,
        -- When an attempt that vanished really ended is unknown.
        arg_max_null(state NOT IN ('waiting', 'running', 'requeued', 'resized') AND NOT (state = 'lost' AND is_approximate), attempt) AS has_ended,
        count(started_at) AS attempts,
        -- IGRU-SD, Eq. 7.
        sum(round(duration_s * 1e6)::BIGINT) AS duration_us
    FROM attempts
    WHERE job_id IS NOT NULL AND task_index IS NOT NULL
    GROUP BY job_id, task_index
)

SELECT
    job_id,
    task_index::INTEGER AS task_index,
    task_name::VARCHAR AS task_name,
    owner::VARCHAR AS owner,
    priority::INTEGER AS priority,
    epoch_us(first_at) AS first_us,
    epoch_us(last_at) AS last_us,
    begins_with_submit::BOOLEAN AS begins_with_submit,
    coalesce(has_ended, false)::BOOLEAN AS has_ended,
    attempts::INTEGER AS attempts,
    duration_us::BIGINT AS duration_us,
    round(length_s * 1e6)::BIGINT AS length_us,
    cpu_mean::DOUBLE AS cpu_mean,
    memory_mean::DOUBLE AS memory_mean,
    epoch_us(last_sample_at) AS last_usage_us,
    coalesce(awaits_usage, false)::BOOLEAN AS awaits_usage
FROM lives
LEFT JOIN usage_by_task USING (job_id, task_index)
LEFT JOIN (SELECT job_id, task_index, true AS awaits_usage FROM awaited_usage) USING (job_id, task_index)
ORDER BY job_id, task_index
