-- The backtest's rows of `quantile_forecasts`.
WITH cutoffs AS (
    SELECT unique_id, model, cutoff
    FROM quantile_forecasts
    WHERE fold = 'backtest'
    GROUP BY unique_id, model, cutoff
    WINDOW backtest AS (PARTITION BY unique_id, model)
    -- A span under two horizons long has too few whole ones to judge by.
    QUALIFY NOT getvariable('backtest.whole_horizons') OR max(step) = max(max(step)) OVER backtest
        OR sum(count(*) FILTER (step = 1)) OVER backtest < 2 * max(max(step)) OVER backtest
)

FROM quantile_forecasts SEMI JOIN cutoffs USING (unique_id, model, cutoff) WHERE fold = 'backtest'
