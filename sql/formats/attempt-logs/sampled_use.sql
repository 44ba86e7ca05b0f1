-- These formats give use by attempt, and have no samples of it over time.
-- Grain: no rows.
SELECT grain, bucket_start, NULL::VARCHAR AS resource, NULL::DOUBLE AS used FROM load_buckets WHERE false
