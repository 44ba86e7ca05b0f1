-- The level that a period's highest hour should stay under. A forecast's margin knows nothing of a cluster's ceiling,
-- so the level goes no further past the recent record than earlier peaks did. Peaks fall less than medians do, so it
-- is no lower than on the same days of the last weeks.
-- Grain: one row per series, period and cutoff.
SELECT
    forecast.unique_id::VARCHAR AS unique_id,
    period::VARCHAR AS period,
    forecast.fold::VARCHAR AS fold,
    seen::TIMESTAMPTZ AS cutoff,
    starts_at::TIMESTAMPTZ AS starts_at,
    greatest(least(greatest(yhat + over_forecast, lately), record + over_record), 0)::DOUBLE AS level,
    (
        SELECT max(peak)
        FROM daily_peaks AS actual
        WHERE actual.unique_id = forecast.unique_id AND actual.fold = 'hindsight' AND day BETWEEN first_day AND first_day + days - 1
        HAVING count(*) = days
    )::DOUBLE AS peak
FROM peak_forecasts AS forecast
JOIN peak_margins USING (unique_id, period, fold)
WHERE days = length
ORDER BY unique_id, period, cutoff
