-- An attempt's mean use stands for samples that span it (IGRU-SD, Eq. 8 and 9).
-- Grain: one row per task with measured use.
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
    max(cpu_peak) AS cpu_peak,
    max(memory_peak) AS memory_peak,
    max(disk_read_gib) AS disk_read_gib,
    max(disk_written_gib) AS disk_written_gib,
    arg_max_null(machine_id, attempt) FILTER (started_at IS NOT NULL) AS machine_id
FROM weighed
GROUP BY job_id, task_index
HAVING count(coalesce(cpu_span_us, memory_span_us, weighed.cpu_peak, weighed.memory_peak, weighed.disk_read_gib, weighed.disk_written_gib)) > 0
