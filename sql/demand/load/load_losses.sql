-- What suspended attempts did not hold in each bucket, and when their end made that known.
-- Grain: one row per grain, bucket, group, resource and such end.
SELECT
    grain, bucket_start, group_by, group_name, resource, until_us AS known_us,
    sum(loss::HUGEINT * (least(until_us, end_us) - greatest(from_us, start_us)))::DECIMAL(38, 0) AS lost_area
FROM load_pauses
JOIN load_buckets ON from_us < end_us AND until_us > start_us
GROUP BY ALL
ORDER BY ALL
