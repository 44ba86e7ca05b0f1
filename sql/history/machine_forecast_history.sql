-- Earlier runs' machine forecasts beside what happened. `y` is null until the machine reports for that bucket.
-- Grain: one row per run, machine, metric, model and horizon.
SELECT
    input_end::TIMESTAMPTZ AS input_end,
    model::VARCHAR AS model,
    metric::VARCHAR AS metric,
    kept.machine_id::VARCHAR AS machine_id,
    cutoff::TIMESTAMPTZ AS cutoff,
    horizon_s::INTEGER AS horizon_s,
    ds::TIMESTAMPTZ AS ds,
    yhat::DOUBLE AS yhat,
    upper::DOUBLE AS upper,
    CASE metric WHEN 'cpu' THEN cpu WHEN 'memory' THEN memory ELSE disk END::DOUBLE AS y
FROM kept_machine_forecasts AS kept
LEFT JOIN machine_usage ON machine_usage.machine_id = kept.machine_id AND bucket_start = ds
ORDER BY input_end, kept.machine_id, metric, model, horizon_s
