-- The models that an earlier run trained.
-- Grain: one row per model.
SELECT DISTINCT model FROM models ORDER BY model
