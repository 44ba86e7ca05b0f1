-- The years that the series and their forecasts reach into.
-- Grain: one row per year.
SELECT unnest(generate_series(min(year(ds - INTERVAL 1 DAY)), max(year(ds_end + to_days(getvariable('days_ahead')::INTEGER + 1)))))::INTEGER AS year
FROM timeline
