-- Version 1 kept neither a task's peaks, nor its disk, nor its machine.
-- Grain: one row per task.
SELECT
    *, NULL::DOUBLE AS disk_us, 0::BIGINT AS disk_span_us, NULL::DOUBLE AS cpu_peak, NULL::DOUBLE AS memory_peak,
    NULL::DOUBLE AS disk_space_peak, false AS has_peaks, NULL::BIGINT AS machine_id
FROM usage_parts
