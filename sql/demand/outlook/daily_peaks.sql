-- The highest hour of each whole day without an outage or the like, as known when each fold was trained.
-- Grain: one row per series, fold and day.
SELECT unique_id, fold, day, max(y) AS peak
FROM actuals
SEMI JOIN peak_forecasts USING (unique_id)
JOIN summed_hours USING (ds)
WHERE is_whole_day AND NOT is_event
GROUP BY unique_id, fold, day
HAVING count(*) = any_value(hours_listed)
