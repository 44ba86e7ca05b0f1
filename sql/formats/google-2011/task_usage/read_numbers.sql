-- The fields of one part of task_usage. Those that nothing uses are text, and go unchecked.
-- Grain: one row per line.
SELECT * REPLACE (
    -- No label rests on these, so a damaged one costs no row. Without `trim` DuckDB would cast as it reads, and reject it.
    try_cast(trim(max_cpu) AS DOUBLE) AS max_cpu,
    try_cast(trim(max_memory) AS DOUBLE) AS max_memory,
    try_cast(trim(disk_space) AS DOUBLE) AS disk_space,
    -- -1 marks a row of the first edition that DuckDB filled up. Any one of these fields may be empty.
    CASE
        WHEN getvariable('first_row_fields') = 19 AND concat(max_disk_io, cpi, mai, sample_portion, aggregation_type) = '' THEN -1
        ELSE aggregation_type
    END AS aggregation_type
)
FROM read_csv(
    getvariable('path'),
    header = false, auto_detect = false, delim = ',', quote = '', escape = '',
    store_rejects = true, rejects_limit = getvariable('most_errors'), buffer_size = 4194304,
    -- The trace's first edition lacks the last column.
    null_padding = (getvariable('first_row_fields') = 19),
    columns = {
        start_time: 'UBIGINT', end_time: 'UBIGINT', job_id: 'BIGINT', task_index: 'INTEGER',
        machine_id: 'BIGINT', cpu_rate: 'DOUBLE', canonical_memory: 'DOUBLE', assigned_memory: 'VARCHAR',
        unmapped_cache: 'VARCHAR', total_cache: 'VARCHAR', max_memory: 'VARCHAR', disk_io_time: 'DOUBLE',
        disk_space: 'VARCHAR', max_cpu: 'VARCHAR', max_disk_io: 'VARCHAR', cpi: 'VARCHAR', mai: 'VARCHAR',
        sample_portion: 'VARCHAR', aggregation_type: 'INTEGER', sampled_cpu: 'VARCHAR'
    }
)
