-- What today's input says of the buckets that any stored forecast is for. The input may not hold them for long.
-- Grain: one row per series and bucket.
SELECT unique_id::VARCHAR AS id, ''::VARCHAR AS metric, ds::TIMESTAMPTZ AS ds, y::DOUBLE AS y, false AS may_be_cut
FROM actuals
SEMI JOIN kept_forecasts USING (unique_id, ds)
WHERE fold = 'hindsight'
ORDER BY id, ds
