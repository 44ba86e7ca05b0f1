-- The folds that have horizons to forecast, for planning the work.
-- Grain: one row per metric and fold.
SELECT
    metric, fold, step_s, machines,
    length::INTEGER AS length,
    train_length::INTEGER AS train_length,
    fit_length::INTEGER AS fit_length,
    list(steps ORDER BY steps) AS horizons
FROM fleet_horizons
JOIN fleet_spans USING (metric)
WHERE reason IS NULL
GROUP BY ALL
ORDER BY fold, metric
