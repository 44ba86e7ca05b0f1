-- Parses one part of task_events. Grain: one row per line.
SELECT
    row_number() OVER () AS ordinal,
    job_id,
    task_index,
    machine_id,
    unix_us(time) AS at_us,
    time = 0 AS is_before_window,
    event_type,
    event_kind(event_type) AS kind,
    event_type = 0 AND time > 0 AND NOT is_after_window(time) AS is_request,
    user_name,
    priority,
    cpu_request,
    memory_request,
    job_id IS NOT NULL AND task_index IS NOT NULL AS has_id,
    coalesce(
        event_problem(time, event_type, 8),
        CASE
            WHEN is_bad_amount(cpu_request) THEN 'the CPU request is not between 0 and a million'
            WHEN is_bad_amount(memory_request) THEN 'the memory request is not between 0 and a million'
        END
    ) AS problem
FROM read_csv(
    getvariable('path'),
    header = false, auto_detect = false, delim = ',', quote = '', escape = '',
    store_rejects = true, rejects_limit = getvariable('most_errors'), buffer_size = 4194304,
    columns = {
        time: 'UBIGINT', missing_info: 'INTEGER', job_id: 'BIGINT', task_index: 'INTEGER',
        machine_id: 'BIGINT', event_type: 'UTINYINT', user_name: 'VARCHAR', scheduling_class: 'INTEGER',
        priority: 'INTEGER', cpu_request: 'DOUBLE', memory_request: 'DOUBLE', disk_request: 'DOUBLE',
        different_machine: 'VARCHAR'
    }
)
