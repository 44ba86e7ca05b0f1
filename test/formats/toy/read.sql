-- Grain: one row per line.
SELECT
    ordinal,
    fields[2] AS job_id,
    fields[3] AS task,
    fields[4] AS user_name,
    try_cast(fields[5] AS BIGINT) * 1000000 AS submit_us,
    submit_us AS start_us,
    try_cast(fields[6] AS BIGINT) * 1000000 AS duration_us,
    start_us + duration_us AS end_us,
    'ended' AS state,
    1 AS submits,
    try_cast(fields[7] AS DOUBLE) * getvariable('source.threads') AS cpu,
    NULL AS memory,
    CASE WHEN end_us IS NULL THEN 'the start or the length is no number' END AS problem
FROM (SELECT ordinal, string_split(line, ' ') AS fields FROM lines)
