-- Parses one part of task_usage. Grain: one row per line.
SELECT
    row_number() OVER () AS ordinal,
    job_id,
    task_index,
    machine_id,
    unix_us(start_time) AS at_us,
    unix_us(end_time) AS end_us,
    cpu_rate,
    canonical_memory,
    disk_io_time,
    max_cpu,
    max_memory,
    disk_space,
    job_id IS NOT NULL AND task_index IS NOT NULL AS has_id,
    CASE
        WHEN aggregation_type = -1 THEN 'the row has too few fields'
        WHEN start_time IS NULL THEN 'the start time is empty'
        WHEN end_time IS NULL THEN 'the end time is empty'
        WHEN is_implausible(start_time) THEN 'the start time is over ten years into the trace'
        WHEN is_implausible(end_time) THEN 'the end time is over ten years into the trace'
        WHEN is_bad_amount(cpu_rate) THEN 'the CPU rate is not between 0 and a million'
        WHEN is_bad_amount(canonical_memory) THEN 'the canonical memory is not between 0 and a million'
        WHEN is_bad_amount(disk_io_time) THEN 'the disk I/O time is not between 0 and a million'
    END AS problem
FROM numbers
