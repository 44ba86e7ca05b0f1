-- One file's share of each machine's usage.
-- Grain: one row per machine and bucket.
SELECT
    machine_id::VARCHAR AS machine_id,
    bucket_us::BIGINT AS bucket_us,
    cpu_sum::DECIMAL(38, 12) AS cpu_sum,
    cpu_weight::BIGINT AS cpu_weight,
    memory_sum::DECIMAL(38, 12) AS memory_sum,
    memory_weight::BIGINT AS memory_weight,
    disk_sum::DECIMAL(38, 12) AS disk_sum,
    disk_weight::BIGINT AS disk_weight
FROM summed_rows
WHERE bucket_us IS NOT NULL AND NOT is_future
ORDER BY machine_id, bucket_us
