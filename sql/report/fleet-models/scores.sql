-- Grain: one row per metric, horizon and model.
SELECT metric, horizon_s, model, mse, vs_naive, upper_coverage, epoch_s FROM machine_leaderboard WHERE is_picked(metric) ORDER BY metric, horizon_s, model
