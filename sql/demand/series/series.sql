-- The series to forecast, with every value that each bucket has had.
-- Grain: one row per series, bucket (ds) and bucket from whose end the value holds (as_of).
SELECT
    unique_id::VARCHAR AS unique_id,
    ds::TIMESTAMPTZ AS ds,
    as_of::TIMESTAMPTZ AS as_of,
    CASE WHEN is_complete THEN y END::DOUBLE AS y,
    grain::VARCHAR AS grain,
    part_of::VARCHAR AS part_of,
    0::INTEGER AS duplicates,
    resource::VARCHAR AS resource,
    class::VARCHAR AS class,
    measure::VARCHAR AS measure,
    group_by::VARCHAR AS group_by,
    nullif(group_name, '')::VARCHAR AS group_name
FROM made_series
JOIN (SELECT grain, bucket_start AS ds, is_complete FROM series_buckets) USING (grain, ds)
ORDER BY unique_id, ds, as_of
