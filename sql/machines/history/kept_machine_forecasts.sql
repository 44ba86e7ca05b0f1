-- What this run forecast for each machine, kept for later runs to score.
-- Grain: one row per machine, metric, model and horizon.
SELECT max(cutoff) OVER () AS input_end, model, metric, machine_id, cutoff, horizon_s, ds, yhat, upper
FROM machine_forecasts
ORDER BY machine_id, metric, model, horizon_s
