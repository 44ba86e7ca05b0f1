-- Quantiles and the mean of each model's earlier errors, as known at a position. Those of the backtest are renewed as its errors arrive.
-- Grain: one row per series, model, position and band of steps.
SELECT
    unique_id, model, fold, calibrated_at, from_step, buckets, typical, COLUMNS('^e\d'),
    getvariable('capacity.quantile')::DOUBLE AS capacity_quantile, e_capacity, e_mean, deciles
FROM calibrated
JOIN (SELECT number, unique_id, model, fold, typical FROM calibrations) USING (number)
ORDER BY number, calibrated_at, from_step
