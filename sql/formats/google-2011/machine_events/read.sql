-- Parses one part of machine_events. Grain: one row per line.
SELECT
    row_number() OVER () AS ordinal,
    machine_id,
    unix_us(time) AS at_us,
    event_type = 1 AS is_removal,
    platform,
    cpu,
    memory,
    machine_id IS NOT NULL AS has_id,
    coalesce(
        event_problem(time, event_type, 2),
        CASE
            WHEN is_bad_amount(cpu) THEN 'the CPU capacity is not between 0 and a million'
            WHEN is_bad_amount(memory) THEN 'the memory capacity is not between 0 and a million'
        END
    ) AS problem
FROM read_csv(
    getvariable('path'),
    header = false, auto_detect = false, delim = ',', quote = '', escape = '',
    store_rejects = true, rejects_limit = getvariable('most_errors'), buffer_size = 4194304,
    columns = {
        time: 'UBIGINT', machine_id: 'BIGINT', event_type: 'UTINYINT', platform: 'VARCHAR',
        cpu: 'DOUBLE', memory: 'DOUBLE'
    }
)
