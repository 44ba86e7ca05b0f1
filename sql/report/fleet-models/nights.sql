-- How the last runs' forecasts have turned out, over all horizons.
-- Grain: one row per metric and run.
SELECT
    metric, input_end AS time,
    weighted_avg(CASE WHEN model = 'auto' THEN mse END, n) AS auto, weighted_avg(CASE WHEN model = 'naive' THEN mse END, n) AS naive
FROM machine_history_scores
WHERE is_picked(metric)
GROUP BY metric, input_end
ORDER BY metric, time
