-- The output of `sadf -d`, in which each activity has a header of its own. CPU is all but idle time and memory is
-- `%memused`, both as fractions. The column CPU numbers the cores, and -1 stands for all.
-- Grain: one row per line of CPU or memory.
WITH split AS (
    SELECT ordinal, line, [trim(field) FOR field IN string_split(line, ';')] AS fields, starts_with(ltrim(line, chr(65279)), '#') AS is_header FROM lines
),

headers AS (
    SELECT ordinal, [lower(replace(name, '[...]', '')) FOR name IN fields] AS names FROM split WHERE is_header
),

named AS (
    SELECT
        split.ordinal, fields, names,
        fields[1] AS machine_id,
        try_cast(fields[2] AS INTEGER) AS interval_s,
        fields[3] AS ts,
        fields[list_position(names, 'cpu')] AS core,
        fields[list_position(names, '%idle')] AS idle,
        fields[list_position(names, '%memused')] AS memory_used
    FROM split
    ASOF JOIN headers ON split.ordinal > headers.ordinal
    -- Restarts and comments have an interval of -1.
    WHERE NOT is_header AND fields[2] <> '-1' AND list_has_any(names, ['%idle', '%memused'])
),

parsed AS (
    SELECT *, sampled_us(ts) AS stamp_us, percent_of(idle || '%') AS idle_percent, percent_of(memory_used || '%') AS memory_percent
    FROM named
    QUALIFY core IS NULL OR core IN ('-1', 'all') OR NOT bool_or(core IN ('-1', 'all')) OVER (PARTITION BY machine_id, ts)
)

SELECT
    ordinal,
    machine_id,
    -- A row describes the interval before its stamp. The very start of that may lie a second outside its bucket.
    stamp_us - 900000 * greatest(interval_s, 0)::BIGINT AS sampled_us,
    is_local_time(ts) AS is_local,
    1 - idle_percent / 100 AS cpu,
    memory_percent / 100 AS memory,
    NULL::DOUBLE AS disk,
    coalesce(
        CASE WHEN len(fields) < len(names) THEN 'the row has too few fields' WHEN machine_id = '' THEN 'the row has no hostname' END,
        time_problem('timestamp', ordinal, ts, make_timestamptz(stamp_us)),
        number_problem('%idle', ordinal, idle, idle_percent, '101'),
        number_problem('%memused', ordinal, memory_used, memory_percent, '101')
    ) AS problem
FROM parsed
