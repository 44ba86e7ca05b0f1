-- What `auto` expects of a user's own series and would provision: on the first day after the input's last where days
-- are forecast, and otherwise in the horizon's busiest bucket.
-- Grain: one row per series.
WITH own AS (
    SELECT capacity.*, grain, yhat, mean
    FROM capacity
    JOIN (FROM series_index WHERE measure IS NULL) USING (unique_id)
    JOIN (FROM forecasts WHERE model = 'auto') USING (unique_id, ds)
),

tomorrow AS (
    FROM own WHERE grain = 'daily' AND ds > (SELECT max(cutoff) FROM own) QUALIFY ds = min(ds) OVER ()
),

chosen AS (
    SELECT *, true AS is_tomorrow FROM tomorrow
    UNION ALL
    SELECT *, false
    FROM own
    WHERE NOT EXISTS (FROM tomorrow)
    QUALIFY row_number() OVER (PARTITION BY unique_id ORDER BY level DESC, yhat DESC, ds) = 1
)

SELECT
    unique_id,
    is_tomorrow,
    CASE
        WHEN is_tomorrow THEN strftime(timezone(getvariable('time_zone'), ds), '%A %Y-%m-%d')
        ELSE strftime(timezone(getvariable('time_zone'), ds), '%Y-%m-%d %H:%M')
    END AS period,
    mean, quantile, level, short_share, slack, rule_short_share, rule_slack, is_backed
FROM chosen
ORDER BY unique_id
