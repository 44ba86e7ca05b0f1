-- Each task's usage, joined up from the parts.
-- Grain: one row per task with a sample.
SELECT
    job_id,
    task_index,
    sum(length_us) AS length_us,
    -- As decimals, parts add up the same in any order.
    sum(cpu_us::DECIMAL(38, 12)) / nullif(sum(cpu_span_us), 0) AS cpu_mean,
    sum(memory_us::DECIMAL(38, 12)) / nullif(sum(memory_span_us), 0) AS memory_mean,
    sum(disk_us::DECIMAL(38, 12)) / nullif(sum(disk_span_us), 0) AS disk_io_mean,
    -- A part that an older release read has no peaks, and the highest of the others may be too low.
    CASE WHEN bool_and(has_peaks) THEN max(cpu_peak) END AS cpu_peak,
    CASE WHEN bool_and(has_peaks) THEN max(memory_peak) END AS memory_peak,
    CASE WHEN bool_and(has_peaks) THEN max(disk_space_peak) END AS disk_space_peak,
    arg_max_null(machine_id, (last_us, machine_id)) AS machine_id,
    max(last_us) AS last_usage_us
FROM usage_parts
SEMI JOIN batch_jobs USING (job_id)
GROUP BY job_id, task_index
