-- Each model's error on each machine over the test span, in the input's units.
-- Grain: one row per model, metric, horizon and machine with an observed target.
SELECT model, metric, horizon_s, machine_id, mse, n, upper_coverage
FROM unit_scores
WHERE model <> 'tsa'
ORDER BY model, metric, horizon_s, machine_id
