-- `auto`'s highest hour of what is held, on the day after each cutoff's and in the seven from then. A period that the
-- horizon or the backtest cuts short keeps the days that it has.
-- Grain: one row per series, cutoff and period.
WITH factors AS (
    SELECT unique_id, ds, product(1 + share * (coalesce(factor, 1) - 1) ORDER BY factor) AS factor, bool_or(is_gap) AS is_gap FROM event_buckets GROUP BY unique_id, ds
),

days AS (
    SELECT unique_id, fold, seen, target.day, target.day_start, target.day - last_seen.day AS ahead, max(yhat) AS yhat,
        max(coalesce(factor, 1)) AS factor
    FROM point_forecasts AS forecast
    LEFT JOIN factors USING (unique_id, ds)
    SEMI JOIN (FROM series_index WHERE measure IN ('held', 'used') AND grain = 'hourly') USING (unique_id)
    JOIN summed_hours AS last_seen ON last_seen.ds = seen
    JOIN summed_hours AS target ON target.ds = forecast.ds
    WHERE model = 'auto' AND ahead BETWEEN 1 AND 7 AND target.is_whole_day
    GROUP BY unique_id, fold, seen, target.day, target.day_start, ahead
    HAVING count(*) = any_value(target.hours_listed)
),

held AS (
    -- As it would have been without the user's events. Those ahead are put in below.
    SELECT unique_id, ds, day, CASE WHEN is_gap IS NOT true THEN y / coalesce(factor, 1) END AS y
    FROM series
    JOIN summed_hours USING (ds)
    LEFT JOIN factors USING (unique_id, ds)
    WHERE measure IN ('held', 'used') AND grain = 'hourly' AND as_of = ds
),

records AS (
    SELECT unique_id, ds AS seen, max(y) OVER (PARTITION BY unique_id ORDER BY ds RANGE INTERVAL 56 DAY PRECEDING) AS record FROM held
),

weekdays AS (
    -- The same day's highest hour in four earlier weeks. The seventh day ahead skips the cutoff's own, which is not over.
    SELECT unique_id, day + 7 * weeks AS day, max(y) AS in_four_weeks, max(y) FILTER (weeks > 1) AS in_three_weeks
    FROM held, range(1, 5) AS back (weeks)
    GROUP BY ALL
)

SELECT
    unique_id, fold, seen, period, length, min(day) AS first_day, min(day_start) AS starts_at, count(*) AS days,
    max(yhat) AS yhat, greatest(max(record * factor), max(yhat)) AS record,
    max(factor * CASE WHEN ahead < 7 THEN in_four_weeks ELSE in_three_weeks END) AS lately
FROM days
LEFT JOIN weekdays USING (unique_id, day)
JOIN (VALUES ('day', 1), ('week', 7)) AS periods (period, length) ON ahead <= length
JOIN records USING (unique_id, seen)
GROUP BY unique_id, fold, seen, period, length
