-- The sums that have a place in time.
-- Grain: one row per machine and bucket.
FROM summed_rows WHERE bucket_us IS NOT NULL AND NOT is_future
