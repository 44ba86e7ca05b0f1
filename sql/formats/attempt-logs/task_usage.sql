-- An attempt's mean use stands for samples that span it (IGRU-SD, Eq. 8 and 9).
-- Grain: one row per task.
WITH weighed AS (
    SELECT
        *,
        CASE WHEN cpu_used IS NOT NULL THEN round(duration_s * 1e6)::BIGINT END AS cpu_span_us,
        CASE WHEN memory_used IS NOT NULL THEN round(duration_s * 1e6)::BIGINT END AS memory_span_us
    FROM attempts
)

SELECT
    job_id,
    task_index,
    sum(coalesce(cpu_span_us, memory_span_us)) AS length_us,
    -- Decimal sums are the same in any order.
    sum((cpu_used * cpu_span_us)::DECIMAL(38, 6)) / nullif(sum(cpu_span_us), 0) AS cpu_mean,
    sum((memory_used * memory_span_us)::DECIMAL(38, 6)) / nullif(sum(memory_span_us), 0) AS memory_mean,
    NULL::BIGINT AS last_usage_us,
    false AS awaits_usage
FROM weighed
GROUP BY job_id, task_index
