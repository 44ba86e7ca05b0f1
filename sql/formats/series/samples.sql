-- Parses the rows of a table of series. A time without an offset is in the pipeline's time zone.
-- Grain: one row per row that is not blank.
WITH parsed AS (
    SELECT *, CASE WHEN instant IS NULL THEN wall_time_of(ds) END AS wall_time, coalesce(number_of(y), percent_of(y)) AS number,
        [finite(coalesce(number_of(cell), percent_of(cell), try_cast(trim(cell) AS BOOLEAN)::DOUBLE)) FOR cell IN cells] AS regressors
    FROM shaped
),

placed AS (
    SELECT
        *,
        timezone(getvariable('time_zone'), wall_time) AS later,
        -- When the clocks go back a wall time happens twice, and the first of its two rows is the earlier, unless the newest come first.
        count(*) OVER same_time = 2 AND (ordinal = min(ordinal) OVER same_time) = (arg_min(ordinal, wall_time) OVER own <= arg_max(ordinal, wall_time) OVER own)
            AND timezone(getvariable('time_zone'), later - INTERVAL 1 HOUR) = wall_time AS is_earlier,
        coalesce(instant, CASE WHEN is_earlier THEN later - INTERVAL 1 HOUR ELSE later END) AS sampled_at
    FROM parsed
    WINDOW same_time AS (PARTITION BY unique_id, wall_time), own AS (PARTITION BY unique_id)
)

SELECT
    unique_id::VARCHAR AS unique_id,
    ordinal::BIGINT AS ordinal,
    sampled_at::TIMESTAMPTZ AS sampled_at,
    (instant IS NULL)::BOOLEAN AS is_wall_time,
    CASE WHEN isfinite(number) THEN number END::DOUBLE AS y,
    coalesce(
        CASE WHEN unique_id = '' THEN format('data row {} has no unique_id', ordinal) END,
        time_problem('ds', ordinal, ds, sampled_at),
        number_problem('y', ordinal, placed.y, number, '1e100'),
        CASE WHEN list_count(regressors) < len([cell FOR cell IN cells IF lower(text_of(cell)) NOT IN ('', 'na', 'n/a', 'nan', 'null')])
            THEN format('data row {} has a regressor that is neither a number nor true or false', ordinal) END
    )::VARCHAR AS problem,
    -- A number that may be read two ways says that the others may be misread too.
    coalesce(number IS NULL AND regexp_matches(placed.y::VARCHAR, '^\s*[+-]?\d[\d.,]*\s*$'), false)::BOOLEAN AS is_ambiguous,
    regressors::DOUBLE[] AS regressors
FROM placed
ORDER BY unique_id, sampled_at, ordinal
