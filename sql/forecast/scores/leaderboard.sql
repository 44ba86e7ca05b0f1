-- Each model over all steps of the backtest, and against the naive forecasts. Under 1 beats them.
-- Grain: one row per series and model.
WITH pooled AS (
    SELECT
        unique_id, model, count(*) AS n, mae(y, yhat) AS mae, mape(y, yhat) AS mape, wape(y, yhat) AS wape,
        coverage(y, q90) AS coverage_q90, average(crps) AS crps
    FROM backtests
    WHERE y IS NOT NULL
    GROUP BY unique_id, model
)

SELECT
    unique_id::VARCHAR AS unique_id,
    model::VARCHAR AS model,
    n::INTEGER AS n,
    mae::DOUBLE AS mae,
    mape::DOUBLE AS mape,
    wape::DOUBLE AS wape,
    (mae / nullif(max(mae) FILTER (model = 'naive') OVER series, 0))::DOUBLE AS vs_naive,
    (mae / nullif(max(mae) FILTER (model = 'seasonal_naive') OVER series, 0))::DOUBLE AS vs_seasonal_naive,
    coverage_q90::DOUBLE AS coverage_q90,
    crps::DOUBLE AS crps
FROM pooled
WINDOW series AS (PARTITION BY unique_id)
ORDER BY unique_id, mae, model
