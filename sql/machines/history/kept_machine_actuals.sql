-- What today's input says of the buckets that any stored machine forecast is for.
-- Grain: one row per machine, metric and bucket.
SELECT
    target.machine_id::VARCHAR AS id,
    metric::VARCHAR AS metric,
    ds::TIMESTAMPTZ AS ds,
    CASE metric WHEN 'cpu' THEN cpu WHEN 'memory' THEN memory ELSE disk END::DOUBLE AS y,
    -- A rolling window may begin within a bucket.
    ds = (SELECT min(bucket_start) FROM machine_usage) AS may_be_cut
FROM (SELECT DISTINCT machine_id, metric, ds FROM kept_machine_forecasts) AS target
JOIN machine_usage ON machine_usage.machine_id = target.machine_id AND bucket_start = ds
WHERE y IS NOT NULL
ORDER BY id, metric, ds
