-- The backtest errors that differ: those of the model to act on and the paper's first, and then the largest move.
-- Grain: one row per series and model.
SELECT unique_id AS subject, model, 'MAE' AS measure, first.mae AS first, second.mae AS second
FROM first
JOIN second USING (unique_id, model)
WHERE first.mae IS DISTINCT FROM second.mae
ORDER BY model NOT IN ('auto', 'igru_sd'), abs(second.mae / nullif(first.mae, 0) - 1) DESC, subject, model
