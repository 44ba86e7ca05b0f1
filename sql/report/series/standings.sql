-- Each model's error over that of the better naive forecast.
-- Grain: one row per series and model.
SELECT unique_id AS series, model, greatest(vs_naive, vs_seasonal_naive) AS ratio
FROM leaderboard
WHERE is_picked(unique_id) AND ratio IS NOT NULL
ORDER BY series, ratio, model
