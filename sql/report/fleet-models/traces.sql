-- The end of the test span on the example machines. Horizon 0 is the auto-encoder's reconstruction.
-- Grain: one row per machine, metric, horizon and bucket.
SELECT
    format('{}, {}, {}', machine_id, metric, CASE WHEN horizon_s = 0 THEN 'reconstructed' ELSE format('{:,} s ahead', horizon_s) END) AS example,
    ds AS time, any_value(y) AS actual,
    max(yhat) FILTER (model = 'auto') AS auto, max(yhat) FILTER (model = 'lpaw') AS lpaw, arg_max(yhat, k) FILTER (model = 'tsa') AS tsa
FROM machine_examples
WHERE is_picked(example)
GROUP BY example, ds
QUALIFY row_number() OVER (PARTITION BY example ORDER BY ds DESC) <= 240
ORDER BY example, time
