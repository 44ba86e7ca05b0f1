-- What this run forecast for each machine, kept for later runs to score.
-- Grain: one row per machine, metric, model and horizon.
SELECT getvariable('input_end')::TIMESTAMPTZ AS input_end, model, metric, machine_id, cutoff, horizon_s, ds, yhat, upper
FROM machine_forecasts
ORDER BY machine_id, metric, model, horizon_s
