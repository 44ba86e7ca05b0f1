-- The backtest's CRPS, which takes quantiles that `backtests` has no columns for.
-- Grain: one row per series, model and step with quantiles.
SELECT unique_id, model, step, count(*)::INTEGER AS n, average(crps) AS crps
FROM tested
WHERE crps IS NOT NULL
GROUP BY unique_id, model, step
ORDER BY unique_id, model, step
