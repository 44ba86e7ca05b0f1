-- What models trained once, before the backtest span, forecast from each cutoff in it. `y` has the
-- final labels, and is null in a gap.
-- Grain: one row per series, model, cutoff and step.
WITH tested AS (
    SELECT *, max(step) OVER (PARTITION BY unique_id, model, cutoff) AS steps
    FROM quantile_forecasts
    WHERE fold = 'backtest'
    WINDOW backtest AS (PARTITION BY unique_id, model)
    -- A span under two horizons long has too few whole ones to judge by.
    QUALIFY NOT getvariable('backtest.whole_horizons') OR steps = max(step) OVER backtest
        OR count(*) FILTER (step = 1) OVER backtest < 2 * max(step) OVER backtest
)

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
    y::DOUBLE AS y,
    mean::DOUBLE AS mean
FROM tested
LEFT JOIN (FROM actuals WHERE fold = 'hindsight') USING (unique_id, ds)
ORDER BY unique_id, model, cutoff, step
