-- The end of the test span on the example machines. Horizon 0 is the auto-encoder's reconstruction.
-- Grain: one row per metric, machine, horizon and bucket.
SELECT
    metric, short(machine_id) AS machine, horizon_s, wall_ms(ds) AS time, any_value(y) AS actual,
    max(yhat) FILTER (model = 'auto') AS auto,
    max(yhat) FILTER (model = 'lpaw') AS lpaw,
    arg_max(yhat, k) FILTER (model = 'tsa') AS tsa,
    max(k) AS k
FROM machine_examples
GROUP BY metric, machine_id, horizon_s, ds
QUALIFY row_number() OVER (PARTITION BY metric, machine_id, horizon_s ORDER BY ds DESC) <= 240
    AND dense_rank() OVER (PARTITION BY metric ORDER BY horizon_s) <= 13
ORDER BY metric, machine_id, horizon_s, ds
