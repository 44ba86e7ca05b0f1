-- Quantiles and the mean of each model's earlier errors, as known when a fold was trained.
-- Grain: one row per series, model, fold and band.
SELECT * EXCLUDE (calibrated_at, deciles)
FROM cutoff_quantiles
QUALIFY calibrated_at = min(calibrated_at) OVER (PARTITION BY unique_id, model, fold)
ORDER BY unique_id, model, fold, from_step
