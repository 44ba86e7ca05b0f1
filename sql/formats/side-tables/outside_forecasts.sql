-- The forecasts of `forecast.outside`. `y` is the actual that the file gives.
-- Grain: one row per series, model, cutoff and bucket.
SELECT DISTINCT
    unique_id::VARCHAR AS unique_id,
    forecast.model::VARCHAR AS model,
    cutoff_at::TIMESTAMPTZ AS cutoff,
    ds_at::TIMESTAMPTZ AS ds,
    forecast.yhat::DOUBLE AS yhat,
    y::DOUBLE AS y
FROM (SELECT *, unnest(forecasts) AS forecast FROM parsed_rows)
ORDER BY ALL
