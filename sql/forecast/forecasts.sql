-- Forecasts from the end of each series, by models trained on all of it.
-- Grain: one row per series, model and step.
SELECT
    unique_id::VARCHAR AS unique_id,
    model::VARCHAR AS model,
    cutoff::TIMESTAMPTZ AS cutoff,
    ds::TIMESTAMPTZ AS ds,
    step::INTEGER AS step,
    yhat::DOUBLE AS yhat,
    COLUMNS('^q\d')::DOUBLE,
    mean::DOUBLE AS mean,
    is_backed(buckets, 0.95)::BOOLEAN AS is_backed
FROM quantile_forecasts
WHERE fold = 'final'
ORDER BY unique_id, model, step
