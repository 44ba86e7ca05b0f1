-- Each task's life and usage, joined up from the parts.
-- Grain: one row per task.
WITH events AS MATERIALIZED (
    FROM task_parts SEMI JOIN batch_jobs USING (job_id)
),

transitions AS (
    -- An attempt that one part leaves open ends in the task's next part that starts or ends anything.
    SELECT
        job_id, task_index, starts, closed_us, part,
        leading_end_us - lag(trailing_start_us) OVER in_order AS carried_us,
        CASE WHEN carried_us IS NOT NULL THEN lag(part) OVER in_order WHEN starts > 0 THEN part END AS ran_from_part
    FROM events
    WHERE starts IS NOT NULL
    WINDOW in_order AS (PARTITION BY job_id, task_index ORDER BY part)
),

durations AS (
    SELECT
        job_id,
        task_index,
        sum(starts) AS attempts,
        -- IGRU-SD, Eq. 7.
        sum(coalesce(closed_us, 0) + CASE WHEN carried_us >= 0 THEN carried_us ELSE 0 END)
            FILTER (closed_us IS NOT NULL OR carried_us >= 0) AS duration_us,
        count(*) FILTER (carried_us < 0) AS reversed_attempts,
        bool_or(len([1 FOR lacking IN parts_without_usage IF lacking BETWEEN ran_from_part AND part]) > 0) AS awaits_usage
    FROM transitions
    JOIN batch_jobs USING (job_id)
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
    last_usage_us::BIGINT AS last_usage_us,
    coalesce(awaits_usage, false)::BOOLEAN AS awaits_usage
FROM states
LEFT JOIN durations USING (job_id, task_index)
LEFT JOIN usage USING (job_id, task_index)
ORDER BY job_id, task_index
