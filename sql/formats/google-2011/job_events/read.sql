-- Parses one part of job_events. Grain: one row per line.
SELECT
    row_number() OVER () AS ordinal,
    job_id,
    unix_us(time) AS at_us,
    time = 0 AS is_before_window,
    event_kind(event_type) AS kind,
    user_name,
    scheduling_class,
    job_name,
    logical_name,
    job_id IS NOT NULL AS has_id,
    event_problem(time, event_type, 8) AS problem
FROM read_csv(
    getvariable('path'),
    header = false, auto_detect = false, delim = ',', quote = '', escape = '',
    store_rejects = true, rejects_limit = getvariable('most_errors'), buffer_size = 4194304,
    columns = {
        time: 'UBIGINT', missing_info: 'INTEGER', job_id: 'BIGINT', event_type: 'UTINYINT',
        user_name: 'VARCHAR', scheduling_class: 'INTEGER', job_name: 'VARCHAR', logical_name: 'VARCHAR'
    }
)
