-- The points of a saved range query. NaN and infinities are gaps.
-- Grain: one row per series and time.
WITH points AS (
    SELECT
        array_to_string([labels[name] FOR name IN getvariable('machine_labels')::VARCHAR[]], ' ') AS labelled,
        unnest(points) AS point
    FROM results
),

parsed AS (
    SELECT
        row_number() OVER () AS ordinal,
        coalesce(nullif(labelled, ''), getvariable('file_machine')) AS machine_id,
        point,
        try_cast(point[1] AS DOUBLE) AS time_s,
        try_cast(point[2] AS DOUBLE) AS number
    FROM points
)

SELECT
    ordinal,
    machine_id,
    CASE WHEN time_s BETWEEN 0 AND 1e10 THEN (time_s * 1e6)::BIGINT END AS sampled_us,
    CASE getvariable('metric') WHEN 'cpu' THEN finite(number) END AS cpu,
    CASE getvariable('metric') WHEN 'memory' THEN finite(number) END AS memory,
    CASE getvariable('metric') WHEN 'disk' THEN finite(number) END AS disk,
    CASE
        WHEN sampled_us IS NULL OR number IS NULL OR abs(finite(number)) > 1e18
            THEN format('a point of {} is {}, not seconds since 1970 and a number', machine_id, shown(coalesce(array_to_string(point, ', '), '')))
    END AS problem
FROM parsed
