-- How the last runs' machine forecasts have turned out, over all horizons.
-- Grain: one row per metric, run and model.
SELECT metric, wall_ms(input_end) AS time, model, sum(mse * n ORDER BY horizon_s) / sum(n) AS mse
FROM machine_history_scores
GROUP BY metric, input_end, model
QUALIFY dense_rank() OVER (ORDER BY input_end DESC) <= 60
ORDER BY metric, input_end, model
