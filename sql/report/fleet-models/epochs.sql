-- Grain: one row per metric and model that trains in epochs.
SELECT metric, model, max(epoch_s) AS epoch_s FROM machine_leaderboard WHERE is_picked(metric) AND epoch_s IS NOT NULL GROUP BY ALL ORDER BY ALL
