-- The rows of a user's table that is forecast. A time without an offset is in the pipeline's time zone.
-- Grain: one row per row.
WITH typed AS (
    SELECT
        unique_id::VARCHAR AS unique_id,
        typeof(ds) <> 'TIMESTAMP WITH TIME ZONE' AS is_wall_time,
        CASE WHEN is_wall_time THEN timezone(getvariable('time_zone'), ds::TIMESTAMP) ELSE ds::TIMESTAMPTZ END AS sampled_at,
        y::DOUBLE AS y
    FROM query_table(getvariable('table'))
)

SELECT
    coalesce(unique_id, '') AS unique_id,
    row_number() OVER (ORDER BY unique_id, sampled_at, y) AS ordinal,
    sampled_at,
    is_wall_time,
    CASE WHEN isfinite(y) THEN y END AS y,
    CASE
        WHEN coalesce(unique_id, '') = '' THEN format('a row of {} has no unique_id', getvariable('table'))
        WHEN isfinite(sampled_at) IS NOT true THEN format('a row of {} has no ds', getvariable('table'))
    END::VARCHAR AS problem,
    false AS is_ambiguous
FROM typed
