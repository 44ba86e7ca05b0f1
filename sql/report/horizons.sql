-- Error by step, for the models that a planner chooses between. A long horizon is thinned to about 48 steps.
-- Grain: one row per series, model and step.
SELECT unique_id, model, step, wape
FROM scores
SEMI JOIN shown USING (unique_id)
WHERE model IN ('auto', 'igru_sd', 'naive', 'seasonal_naive') AND wape IS NOT NULL
QUALIFY step <= 4 OR step % ceil(max(step) OVER (PARTITION BY unique_id) / 48) = 0
ORDER BY unique_id, model, step
