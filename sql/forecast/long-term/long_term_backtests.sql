-- What the long-term forecast said at earlier cutoffs, beside what came.
-- Grain: one row per series, cutoff, period and start.
SELECT
    forecast.unique_id::VARCHAR AS unique_id,
    period::VARCHAR AS period,
    day_start(cutoff)::TIMESTAMPTZ AS cutoff,
    day_start(forecast.first_day)::TIMESTAMPTZ AS ds,
    ahead::INTEGER AS days_ahead,
    mean::DOUBLE AS mean,
    q10::DOUBLE AS q10,
    q90::DOUBLE AS q90,
    q95::DOUBLE AS q95,
    naive::DOUBLE AS naive,
    average(y)::DOUBLE AS y
FROM (FROM long_periods WHERE NOT is_final) AS forecast
JOIN daily_means AS actual ON actual.unique_id = forecast.unique_id AND actual.day BETWEEN forecast.first_day AND forecast.day
GROUP BY ALL
HAVING count(*) = any_value(forecast.day - forecast.first_day + 1)
ORDER BY unique_id, period, cutoff, ds
