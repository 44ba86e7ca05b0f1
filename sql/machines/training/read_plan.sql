-- The folds that have horizons to forecast, for planning the work. A fleet of over 20 million values is scored on its first batch.
-- Grain: one row per metric, fold and batch.
SELECT metric, fold, batch, list(steps ORDER BY steps) AS horizons
FROM fleet_horizons
JOIN fleet_spans USING (metric)
CROSS JOIN (SELECT DISTINCT batch FROM fleet_batches)
WHERE reason IS NULL AND (fold = 'final' OR batch = 0 OR length * machines <= 20000000)
GROUP BY ALL
ORDER BY fold, batch, metric
