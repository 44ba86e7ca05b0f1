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
    job_id IS NOT NULL AND task_index IS NOT NULL AS has_id,
    CASE
        WHEN getvariable('first_row_fields') = 19 AND aggregation_type IS NULL THEN 'the row has too few fields'
        WHEN start_time IS NULL OR end_time IS NULL THEN 'a time is empty'
        WHEN is_implausible(start_time) OR is_implausible(end_time)
            THEN 'a time is over ten years into the trace'
        WHEN is_bad_amount(cpu_rate) OR is_bad_amount(canonical_memory) OR is_bad_amount(disk_io_time)
            THEN 'a usage is not between 0 and a million'
    END AS problem
FROM numbers
