-- The machine models' comparison.
-- Grain: one row per metric, horizon and model.
FROM machine_leaderboard ORDER BY metric, horizon_s, model
