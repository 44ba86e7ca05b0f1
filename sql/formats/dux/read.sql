-- Parses one host's load trace, a Unix time and a load on each line, and sums it. Load stands as CPU.
-- Grain: one row per bucket, and one per line with a problem.
WITH lines AS (
    SELECT row_number() OVER () AS ordinal, regexp_extract_all(text, '\S+') AS fields
    FROM read_csv(
        getvariable('path'),
        header = false, auto_detect = false, delim = '\x1f', quote = '', escape = '',
        store_rejects = true, rejects_limit = getvariable('most_errors'), buffer_size = 4194304,
        columns = {text: 'VARCHAR'}
    )
    -- An empty line has no ordinal.
    WHERE text IS NOT NULL
),

samples AS (
    SELECT
        ordinal,
        try_cast(fields[1] AS DOUBLE) AS time_s,
        try_cast(fields[2] AS DOUBLE) AS load,
        CASE
            WHEN len(fields) <> 2 THEN 'the row is not a time and a load with white space between them'
            WHEN time_s IS NULL OR time_s NOT BETWEEN 1e8 AND 4e9 THEN 'the time is not a Unix time in seconds'
            WHEN load IS NULL OR load NOT BETWEEN 0 AND 1e6 THEN 'the load is not a number between 0 and a million'
        END AS problem,
        getvariable('machines.bucket_s')::BIGINT AS bucket_s
    FROM lines
    WHERE len(fields) > 0
)

SELECT
    getvariable('host') AS machine_id,
    CASE WHEN problem IS NULL THEN floor(time_s)::BIGINT // bucket_s * bucket_s * 1000000 END AS bucket_us,
    problem,
    CASE WHEN problem IS NOT NULL THEN samples.ordinal END AS ordinal,
    count(*) AS lines,
    sum(load) AS cpu_sum,
    count(load) AS cpu_weight,
    NULL AS memory_sum,
    0 AS memory_weight,
    NULL AS disk_sum,
    0 AS disk_weight
FROM samples
GROUP BY ALL
