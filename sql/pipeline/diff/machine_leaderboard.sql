-- The errors over machines that differ, the largest move first.
-- Grain: one row per metric, horizon and model.
SELECT format('{}, {} s ahead', metric, horizon_s) AS subject, model, 'MSE' AS measure, first.mse AS first, second.mse AS second
FROM first
JOIN second USING (metric, horizon_s, model)
WHERE first.mse IS DISTINCT FROM second.mse
ORDER BY abs(second.mse / nullif(first.mse, 0) - 1) DESC, subject, model
