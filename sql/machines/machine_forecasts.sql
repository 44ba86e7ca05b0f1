-- Forecasts from each metric's last bucket.
-- Grain: one row per model, metric, machine and horizon.
SELECT model, metric, machine_id, cutoff, horizon_s, ds, yhat, quantile, upper
FROM unit_forecasts
ORDER BY machine_id, metric, model, horizon_s
