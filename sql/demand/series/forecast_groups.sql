-- Which series each group's load goes into. The largest groups have their own, and the rest share one. They are ranked
-- by what preceded the backtest, so that nothing after a cutoff changes which series there are.
-- Grain: one row per resource and group that is forecast.
WITH backtest AS (
    SELECT list(bucket_start ORDER BY bucket_start)[count(*) - least(getvariable('backtest.buckets')::INTEGER, count(*) // 3)] AS cutoff
    FROM series_buckets
    WHERE grain = getvariable('forecast.grain') AND is_complete
),

sizes AS (
    SELECT
        resource, group_by, group_name,
        coalesce(sum(held_area) FILTER (bucket_start <= cutoff), 0) AS size,
        min(bucket_start) FILTER (held_area > 0 OR queued_area > 0) AS first_at
    FROM load_areas, backtest
    WHERE grain = getvariable('forecast.grain')
        AND (
            list_contains(getvariable('forecast.resources') || getvariable('sized_resources'), resource)
            OR resource = 'nodes' AND NOT EXISTS (FROM load_areas WHERE resource <> 'nodes')
        )
        -- How an attempt will end is not known at a cutoff.
        AND (group_by = 'all' OR group_by <> 'state' AND getvariable('load.forecast_groups') > 0)
    GROUP BY resource, group_by, group_name
    HAVING first_at IS NOT NULL
)

SELECT
    resource, group_by, group_name,
    CASE
        WHEN group_by = 'all' THEN 'all'
        WHEN row_number() OVER (PARTITION BY resource, group_by ORDER BY size DESC, first_at, group_name) <= getvariable('load.forecast_groups')
            THEN group_name
        ELSE '(others)'
    END AS series_group
FROM sizes
