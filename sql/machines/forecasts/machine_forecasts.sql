-- Forecasts from a metric's last bucket. Only `auto` has an upper quantile.
-- Grain: one row per model, machine and horizon.
SELECT
    ['auto', 'lpaw', 'naive'][predicted.model + 1]::VARCHAR AS model,
    getvariable('metric')::VARCHAR AS metric,
    machine_id,
    bucket_time(cutoff)::TIMESTAMPTZ AS cutoff,
    (steps * step_s)::INTEGER AS horizon_s,
    bucket_time(predicted.cutoff + steps)::TIMESTAMPTZ AS ds,
    yhat::DOUBLE AS yhat,
    CASE WHEN predicted.model = 0 THEN getvariable('quantile') END::DOUBLE AS quantile,
    CASE WHEN predicted.model = 0 THEN yhat::DOUBLE + margin END::DOUBLE AS upper
FROM predicted
JOIN unit_machines USING (machine)
CROSS JOIN span
-- L-PAW's code has no place for a machine that joined after the training.
WHERE is_served AND (predicted.model = 0 OR NOT isnan(yhat))
ORDER BY machine_id, model, horizon_s
