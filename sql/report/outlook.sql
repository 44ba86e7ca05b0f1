-- Recent history, then `auto`'s forecast with its quantiles and the level to provision.
-- Grain: one row per series and bucket.
SELECT unique_id, wall_ms(ds) AS time, y AS actual FROM recent WHERE part_of IS NULL
UNION ALL BY NAME
SELECT unique_id, wall_ms(ds) AS time, yhat AS forecast, q10, q90, q95, level AS provision
FROM forecasts
SEMI JOIN shown USING (unique_id)
LEFT JOIN capacity USING (unique_id, ds, step)
WHERE model = 'auto' AND step <= 400
ORDER BY unique_id, time
