-- Error by step, for the models that a planner chooses between, at about 48 steps.
-- Grain: one row per series, model and step.
SELECT unique_id AS series, model, step, wape / 100 AS error_share
FROM scores
WHERE is_picked(unique_id) AND model IN ('auto', 'igru_sd', 'naive', 'seasonal_naive') AND wape IS NOT NULL
QUALIFY step <= 4 OR step % ceil(max(step) OVER (PARTITION BY unique_id) / 48) = 0
ORDER BY series, model, step
