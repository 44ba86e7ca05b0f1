-- What `auto` expects and would provision: on the first day after the input's last where days are
-- forecast, and otherwise in the horizon's busiest bucket.
-- Grain: one row per series.
WITH tomorrow AS (
    FROM capacity
    SEMI JOIN (FROM series_index WHERE grain = 'daily') USING (unique_id)
    WHERE ds > (SELECT max(cutoff) FROM capacity)
    QUALIFY ds = min(ds) OVER ()
),

busiest AS (
    SELECT capacity.*
    FROM capacity
    JOIN forecasts USING (unique_id, ds)
    WHERE model = 'auto' AND NOT EXISTS (FROM tomorrow)
    QUALIFY row_number() OVER (PARTITION BY unique_id ORDER BY level DESC, yhat DESC, ds) = 1
),

chosen AS (
    SELECT *, true AS is_tomorrow FROM tomorrow
    UNION ALL
    SELECT *, false FROM busiest
),

straggler_shares AS (
    SELECT part_of AS unique_id, ds, sum(yhat) FILTER (class = 'straggler') / nullif(sum(yhat), 0) AS share
    FROM forecasts
    JOIN series_index USING (unique_id)
    WHERE model = 'igru_sd'
    GROUP BY part_of, ds
)

SELECT
    unique_id,
    resource,
    is_tomorrow,
    CASE
        WHEN is_tomorrow THEN strftime(timezone(getvariable('time_zone'), ds), '%A %Y-%m-%d')
        ELSE strftime(timezone(getvariable('time_zone'), ds), '%Y-%m-%d %H:%M')
    END AS period,
    yhat, share AS straggler_share, quantile, level, short_share, slack, rule_short_share, rule_slack
FROM chosen
JOIN (SELECT unique_id, resource FROM series_index) USING (unique_id)
JOIN (FROM forecasts WHERE model = 'auto') USING (unique_id, ds)
LEFT JOIN straggler_shares USING (unique_id, ds)
ORDER BY unique_id
