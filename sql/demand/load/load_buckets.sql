-- The buckets that load is kept for. After a part of a trace is missing, it is unknown which attempts still run.
-- Grain: one row per grain and bucket.
SELECT
    *,
    epoch_us(bucket_start) AS start_us,
    epoch_us(bucket_end) AS end_us,
    EXISTS (FROM coverage WHERE first_part > 0 AND starts_at < bucket_end) AS follows_hole
FROM buckets
WHERE grain <> '5min' OR getvariable('forecast.grain') = '5min'
