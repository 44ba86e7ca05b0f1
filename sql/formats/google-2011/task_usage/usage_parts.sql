-- Each task's usage in one part (IGRU-SD, Eq. 8 and 9). A sample without a rate adds to the length
-- and stays out of that rate's mean.
-- Grain: one row per task.
WITH samples AS (
    -- Whole microseconds add up exactly as doubles, and faster than as integers, whose sums have 128 bits.
    SELECT *, (end_us - at_us)::DOUBLE AS span_us FROM parsed_rows WHERE has_id AND end_us >= at_us
)

SELECT
    job_id::BIGINT AS job_id,
    task_index::INTEGER AS task_index,
    sum(span_us)::BIGINT AS length_us,
    sum(cpu_rate * span_us)::DOUBLE AS cpu_us,
    sum(span_us * (cpu_rate IS NOT NULL)::INTEGER)::BIGINT AS cpu_span_us,
    sum(canonical_memory * span_us)::DOUBLE AS memory_us,
    sum(span_us * (canonical_memory IS NOT NULL)::INTEGER)::BIGINT AS memory_span_us,
    max(end_us)::BIGINT AS last_us,
    sum(disk_io_time * span_us)::DOUBLE AS disk_us,
    sum(span_us * (disk_io_time IS NOT NULL)::INTEGER)::BIGINT AS disk_span_us,
    peak_of(max(max_cpu), max(cpu_rate))::DOUBLE AS cpu_peak,
    peak_of(max(max_memory), max(canonical_memory))::DOUBLE AS memory_peak,
    peak_of(max(disk_space), NULL)::DOUBLE AS disk_space_peak,
    true AS has_peaks,
    arg_max(machine_id, end_us)::BIGINT AS machine_id
FROM samples
GROUP BY job_id, task_index
ORDER BY job_id, task_index
