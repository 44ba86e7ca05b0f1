-- Everything that is missing from the forecasts and backtests, and why.
-- Grain: one row per series, model, fold and reason. A null model stands for the whole series.
SELECT unique_id::VARCHAR AS unique_id, NULL::VARCHAR AS model, NULL::VARCHAR AS fold, reason::VARCHAR AS reason
FROM unusable_series
UNION ALL
SELECT unique_id, NULL, NULL, reason FROM lacking_regressors
UNION ALL
SELECT
    unique_id, NULL, NULL,
    format('too short: it has {} values and needs {}; lower forecast.min_history', observed, getvariable('forecast.min_history'))
FROM series_index
ANTI JOIN folds USING (unique_id)
ANTI JOIN lacking_regressors USING (unique_id)
UNION ALL
SELECT unique_id, model, fold, failure FROM models WHERE failure IS NOT NULL
UNION ALL
SELECT DISTINCT unique_id, model, fold, 'no quantiles: the model has no earlier errors to calibrate them on'
FROM quantile_forecasts
WHERE q50 IS NULL AND list_contains(getvariable('calibrated'), model)
UNION ALL
SELECT unique_id, NULL, NULL, 'no whole day lies inside the horizon; raise forecast.horizon to 48 or more'
FROM series_index
WHERE grain <> trained_grain AND unique_id NOT IN (SELECT unique_id FROM quantile_forecasts WHERE fold = 'final')
    AND trained_id IN (SELECT unique_id FROM quantile_forecasts WHERE fold = 'final')
ORDER BY ALL
