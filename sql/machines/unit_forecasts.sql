-- A unit's forecasts from the last bucket. Only `auto` has an upper quantile.
-- Grain: one row per model, machine and horizon.
SELECT
    model::VARCHAR AS model,
    getvariable('metric')::VARCHAR AS metric,
    machine_id,
    bucket_time(cutoff)::TIMESTAMPTZ AS cutoff,
    (steps * getvariable('step_s'))::INTEGER AS horizon_s,
    bucket_time(predicted.cutoff + steps)::TIMESTAMPTZ AS ds,
    yhat::DOUBLE AS yhat,
    CASE WHEN model = 'auto' THEN getvariable('machines.quantile') END::DOUBLE AS quantile,
    CASE WHEN model = 'auto' THEN yhat + margin END::DOUBLE AS upper
FROM predicted
JOIN batches USING (batch)
JOIN fleet_machines USING (machine)
LEFT JOIN unit_errors USING (machine, steps)
WHERE purpose = 'forecast'
ORDER BY model, machine_id, horizon_s
