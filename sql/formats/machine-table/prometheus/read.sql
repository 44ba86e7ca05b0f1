-- The points of a saved range query. NaN and infinities are gaps.
-- A rate describes the time before its stamp. rate() drops the metric's name, a recording rule has it in its own, and memory has none.
-- Grain: one row per series and time.
WITH points AS (
    SELECT
        array_to_string([labels[name] FOR name IN getvariable('machine_labels')::VARCHAR[]], ' ') AS labelled,
        coalesce(regexp_matches(labels['__name__'], '(^|[_:])(i?rate|increase)'), getvariable('metric') <> 'memory') AS is_rate,
        try_cast(points[2][1] AS DOUBLE) - try_cast(points[1][1] AS DOUBLE) AS first_step_s,
        unnest(points) AS point
    FROM results
),

parsed AS (
    SELECT
        row_number() OVER () AS ordinal,
        coalesce(nullif(labelled, ''), getvariable('stem')) AS machine_id,
        point,
        CASE WHEN is_rate THEN least(getvariable('machines.bucket_s'), (SELECT min(first_step_s) FROM points WHERE first_step_s > 0)) / 2 ELSE 0 END AS lag_s,
        try_cast(point[1] AS DOUBLE) AS time_s,
        try_cast(point[2] AS DOUBLE) AS number
    FROM points
)

SELECT
    ordinal,
    machine_id,
    CASE WHEN time_s BETWEEN 0 AND 1e10 THEN ((time_s - lag_s) * 1e6)::BIGINT END AS sampled_us,
    false AS is_local,
    CASE getvariable('metric') WHEN 'cpu' THEN finite(number) END AS cpu,
    CASE getvariable('metric') WHEN 'memory' THEN finite(number) END AS memory,
    CASE getvariable('metric') WHEN 'disk' THEN finite(number) END AS disk,
    CASE
        WHEN sampled_us IS NULL OR number IS NULL OR abs(finite(number)) > 1e18
            THEN format('a point of {} is {}, not seconds since 1970 and a number', machine_id, shown(coalesce(array_to_string(point, ', '), '')))
    END AS problem
FROM parsed
