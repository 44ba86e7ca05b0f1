-- What trained the networks.
-- Grain: one row per engine.
SELECT DISTINCT engine FROM models WHERE engine IS NOT NULL ORDER BY engine
