-- The backtest's metrics.
-- Grain: one row per series, model and step.
WITH training AS (
    -- MASE divides by the seasonal naive's error in training, or the last value's under two seasons.
    SELECT
        unique_id, position, y,
        CASE WHEN count(*) OVER (PARTITION BY unique_id) >= 2 * seasons[1] THEN seasons[1] ELSE 1 END AS lag
    FROM actuals
    JOIN series_index USING (unique_id)
    JOIN timeline USING (grain, ds)
    WHERE fold = 'backtest'
),

scales AS (
    SELECT now.unique_id, nullif(mae(now.y, before.y), 0) AS naive_mae
    FROM training AS now
    JOIN training AS before ON before.unique_id = now.unique_id AND before.position = now.position - now.lag
    GROUP BY now.unique_id
)

SELECT
    unique_id::VARCHAR AS unique_id,
    model::VARCHAR AS model,
    step::INTEGER AS step,
    count(*)::INTEGER AS n,
    count(*) FILTER (y = 0)::INTEGER AS n_zero,
    mae(y, yhat)::DOUBLE AS mae,
    mse(y, yhat)::DOUBLE AS mse,
    mape(y, yhat)::DOUBLE AS mape,
    wape(y, yhat)::DOUBLE AS wape,
    (mae(y, yhat) / any_value(naive_mae))::DOUBLE AS mase,
    ((pinball(y, q10, 0.1) + pinball(y, q50, 0.5) + pinball(y, q90, 0.9) + pinball(y, q95, 0.95)) / 4)::DOUBLE
        AS quantile_loss,
    coverage(y, q10)::DOUBLE AS coverage_q10,
    coverage(y, q50)::DOUBLE AS coverage_q50,
    coverage(y, q90)::DOUBLE AS coverage_q90,
    coverage(y, q95)::DOUBLE AS coverage_q95,
    any_value(crps)::DOUBLE AS crps
FROM backtests
LEFT JOIN step_crps USING (unique_id, model, step)
LEFT JOIN scales USING (unique_id)
WHERE y IS NOT NULL
GROUP BY unique_id, model, step
ORDER BY unique_id, model, step
