-- Forecasts from the end of each series, by models trained on all of it.
-- Grain: one row per series, model and step.
SELECT
    unique_id::VARCHAR AS unique_id,
    model::VARCHAR AS model,
    cutoff::TIMESTAMPTZ AS cutoff,
    ds::TIMESTAMPTZ AS ds,
    step::INTEGER AS step,
    yhat::DOUBLE AS yhat,
    q10::DOUBLE AS q10,
    q50::DOUBLE AS q50,
    q90::DOUBLE AS q90,
    q95::DOUBLE AS q95,
    mean::DOUBLE AS mean
FROM quantile_forecasts
WHERE fold = 'final'
ORDER BY unique_id, model, step
