-- Each task's life and usage, from its runs. A run's mean use stands for samples that span it (IGRU-SD, Eq. 7 to 9).
-- Grain: one row per task.
WITH weighed AS (
    SELECT
        *,
        CASE WHEN cpu_used IS NOT NULL THEN duration_us END AS cpu_span_us,
        CASE WHEN memory_used IS NOT NULL THEN duration_us END AS memory_span_us
    FROM attempts
    WHERE task_index IS NOT NULL
)

SELECT
    job_id::VARCHAR AS job_id,
    task_index::INTEGER AS task_index,
    nullif(any_value(task), task_index::VARCHAR)::VARCHAR AS task_name,
    NULL::INTEGER AS priority,
    count(start_us)::INTEGER AS attempts,
    sum(duration_us)::BIGINT AS duration_us,
    sum(coalesce(cpu_span_us, memory_span_us))::BIGINT AS length_us,
    -- Decimal sums are the same in any order.
    (sum((cpu_used * cpu_span_us)::DECIMAL(38, 6)) / nullif(sum(cpu_span_us), 0))::DOUBLE AS cpu_mean,
    (sum((memory_used * memory_span_us)::DECIMAL(38, 6)) / nullif(sum(memory_span_us), 0))::DOUBLE AS memory_mean
FROM weighed
GROUP BY job_id, task_index
ORDER BY job_id, task_index
