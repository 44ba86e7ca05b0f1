-- How each earlier run's machine forecasts have turned out so far, pooled over machines.
-- Grain: one row per run, metric, horizon and model with an actual.
SELECT
    input_end::TIMESTAMPTZ AS input_end,
    metric::VARCHAR AS metric,
    horizon_s::INTEGER AS horizon_s,
    model::VARCHAR AS model,
    count(*)::INTEGER AS n,
    mse(y, yhat)::DOUBLE AS mse,
    coverage(y, upper)::DOUBLE AS upper_coverage
FROM machine_forecast_history
WHERE y IS NOT NULL
GROUP BY input_end, metric, horizon_s, model
ORDER BY input_end, metric, horizon_s, model
