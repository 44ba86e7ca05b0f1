-- Grain: one row per metric.
SELECT DISTINCT metric FROM machine_leaderboard ORDER BY metric
