-- Errors that are missing, infinite or not a number, which a forecast of that kind would cause.
SELECT model, metric, horizon_s, machine_id, mse FROM machine_scores WHERE mse IS NULL OR NOT isfinite(mse)
