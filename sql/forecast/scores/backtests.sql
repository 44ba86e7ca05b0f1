-- What models trained once, before the backtest span, forecast from each cutoff in it. `y` has the
-- final labels, and is null in a gap and during the user's events.
-- Grain: one row per series, model, cutoff and step.
WITH cutoffs AS (
    SELECT unique_id, model, cutoff
    FROM quantile_forecasts
    WHERE fold = 'backtest'
    GROUP BY unique_id, model, cutoff
    WINDOW backtest AS (PARTITION BY unique_id, model)
    -- A span under two horizons long has too few whole ones to judge by.
    QUALIFY NOT getvariable('backtest.whole_horizons') OR max(step) = max(max(step)) OVER backtest
        OR sum(count(*) FILTER (step = 1)) OVER backtest < 2 * max(max(step)) OVER backtest
),

tested AS (
    FROM quantile_forecasts SEMI JOIN cutoffs USING (unique_id, model, cutoff) WHERE fold = 'backtest'
)

SELECT
    unique_id::VARCHAR AS unique_id,
    model::VARCHAR AS model,
    cutoff::TIMESTAMPTZ AS cutoff,
    ds::TIMESTAMPTZ AS ds,
    step::INTEGER AS step,
    yhat::DOUBLE AS yhat,
    COLUMNS('^q\d')::DOUBLE,
    y::DOUBLE AS y,
    mean::DOUBLE AS mean,
    crps::DOUBLE AS crps
FROM tested
ORDER BY unique_id, model, cutoff, step
