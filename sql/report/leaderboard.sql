-- Grain: one row per series and model.
SELECT unique_id, model, wape, vs_naive, vs_seasonal_naive, coverage_q90
FROM leaderboard
SEMI JOIN shown USING (unique_id)
ORDER BY unique_id, mae, model
