-- The test span of two machines for each metric, to look at.
-- Grain: one row per metric, machine, model, k, horizon and bucket.
SELECT metric, machine_id, model, k, horizon_s, ds, min(yhat) AS yhat, min(y) AS y
FROM unit_examples
GROUP BY ALL
ORDER BY ALL
