-- How well the auto-encoder reconstructs the test span, in the input's units.
-- Grain: one row per metric, k and machine.
SELECT metric, k, machine_id, min(mse) AS mse, min(n) AS n
FROM unit_scores
WHERE model = 'tsa'
GROUP BY metric, k, machine_id
ORDER BY metric, k, machine_id
