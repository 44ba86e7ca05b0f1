-- Earlier runs' machine forecasts beside what happened. `y` is null until the machine reports for that bucket.
-- Grain: one row per run, machine, metric, model and horizon.
SELECT
    input_end::TIMESTAMPTZ AS input_end,
    model::VARCHAR AS model,
    metric::VARCHAR AS metric,
    machine_id::VARCHAR AS machine_id,
    cutoff::TIMESTAMPTZ AS cutoff,
    horizon_s::INTEGER AS horizon_s,
    ds::TIMESTAMPTZ AS ds,
    yhat::DOUBLE AS yhat,
    upper::DOUBLE AS upper,
    y::DOUBLE AS y
FROM shown_forecasts
LEFT JOIN (SELECT id AS machine_id, metric, ds, y FROM known_actuals) USING (machine_id, metric, ds)
ORDER BY input_end, machine_id, metric, model, horizon_s
