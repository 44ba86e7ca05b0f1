-- One file's valid samples, summed. A weight is a number of samples.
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
FROM placed_sums
ORDER BY machine_id, bucket_us
