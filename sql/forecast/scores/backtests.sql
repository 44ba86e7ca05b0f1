-- What models trained once, before the backtest span, forecast from each cutoff in it. `y` has the
-- final labels, and is null in a gap and during the user's events.
-- Grain: one row per series, model, cutoff and step.
SELECT
    unique_id::VARCHAR AS unique_id,
    model::VARCHAR AS model,
    cutoff::TIMESTAMPTZ AS cutoff,
    ds::TIMESTAMPTZ AS ds,
    step::INTEGER AS step,
    yhat::DOUBLE AS yhat,
    COLUMNS('^q\d')::DOUBLE,
    y::DOUBLE AS y,
    mean::DOUBLE AS mean
FROM tested
ORDER BY unique_id, model, cutoff, step
