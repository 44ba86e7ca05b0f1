-- Each task's life and usage, joined up from the parts.
-- Grain: one row per task.
WITH events AS MATERIALIZED (
    FROM task_parts SEMI JOIN batch_jobs USING (job_id)
),

transitions AS (
    -- An attempt that one part leaves open ends in the task's next part that starts or ends anything.
    SELECT
        job_id, task_index, starts, closed_us,
        leading_end_us - lag(trailing_start_us) OVER (PARTITION BY job_id, task_index ORDER BY part) AS carried_us
    FROM events
    WHERE starts IS NOT NULL
),

durations AS (
    SELECT
        job_id,
        task_index,
        sum(starts) AS attempts,
        -- IGRU-SD, Eq. 7.
        sum(coalesce(closed_us, 0) + CASE WHEN carried_us >= 0 THEN carried_us ELSE 0 END)
            FILTER (closed_us IS NOT NULL OR carried_us >= 0) AS duration_us,
        count(*) FILTER (carried_us < 0) AS reversed_attempts
    FROM transitions
    GROUP BY job_id, task_index
),

states AS (
    SELECT
        job_id,
        task_index,
        arg_min(user_name, part) AS user_name,
        arg_min(priority, part) AS priority,
        min(first_us) AS first_us,
        max(last_us) AS last_us,
        arg_min(begins_with_submit, part) AS begins_with_submit,
        arg_max(has_ended, part) AS has_ended
    FROM events
    GROUP BY job_id, task_index
),

usage AS (
    SELECT
        job_id,
        task_index,
        sum(length_us) AS length_us,
        -- As decimals, parts add up the same in any order.
        sum(cpu_us::DECIMAL(38, 12)) / nullif(sum(cpu_span_us), 0) AS cpu_mean,
        sum(memory_us::DECIMAL(38, 12)) / nullif(sum(memory_span_us), 0) AS memory_mean,
        max(last_us) AS last_usage_us
    FROM usage_parts
    SEMI JOIN batch_jobs USING (job_id)
    GROUP BY job_id, task_index
)

SELECT
    job_id,
    task_index::INTEGER AS task_index,
    NULL::VARCHAR AS task_name,
    user_name::VARCHAR AS user_name,
    priority::INTEGER AS priority,
    first_us::BIGINT AS first_us,
    last_us::BIGINT AS last_us,
    coalesce(begins_with_submit, false)::BOOLEAN AS begins_with_submit,
    coalesce(has_ended, false)::BOOLEAN AS has_ended,
    coalesce(attempts, 0)::INTEGER AS attempts,
    coalesce(reversed_attempts, 0)::INTEGER AS reversed_attempts,
    duration_us::BIGINT AS duration_us,
    length_us::BIGINT AS length_us,
    cpu_mean::DOUBLE AS cpu_mean,
    memory_mean::DOUBLE AS memory_mean,
    last_usage_us::BIGINT AS last_usage_us
FROM states
LEFT JOIN durations USING (job_id, task_index)
LEFT JOIN usage USING (job_id, task_index)
ORDER BY job_id, task_index
