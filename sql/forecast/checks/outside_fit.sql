-- Refuses someone else's forecasts that cannot be set beside the backtest.
WITH ours AS (
    FROM backtests WHERE model = 'naive'
),

shared AS (
    SELECT count(*) AS n, avg((abs(theirs.y - ours.y) > 0.01 * greatest(abs(theirs.y), abs(ours.y)) + 1e-6)::INTEGER) AS unlike
    FROM outside_forecasts AS theirs
    JOIN ours USING (unique_id, cutoff, ds)
)

SELECT message
FROM (
    SELECT format('forecast.outside has two forecasts of {} by {} for one cutoff and ds.', unique_id, model) AS message, 1 AS place
    FROM outside_forecasts
    GROUP BY unique_id, model, cutoff, ds
    HAVING count(*) > 1
    UNION ALL
    SELECT
        (
            SELECT format(
                'forecast.outside shares no unique_id, cutoff and ds with the backtest, whose cutoffs of {} run from {} to {} ({}). Look at its names and time zone, or raise backtest.buckets.',
                unique_id, timezone(getvariable('time_zone'), min(cutoff)), timezone(getvariable('time_zone'), max(cutoff)), getvariable('time_zone')
            )
            FROM ours
            GROUP BY unique_id
            ORDER BY unique_id
            LIMIT 1
        ),
        2
    FROM shared
    WHERE n = 0
    UNION ALL
    SELECT 'The column y of forecast.outside differs from the series in most rows, so its forecasts are of something else. Look at its unit and time zone.', 3
    FROM shared
    WHERE unlike > 0.5
)
ORDER BY place, message
