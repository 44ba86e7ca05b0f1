-- The whole cell's usage in one part, as rates times microseconds. Sums of integers are the same in any order.
-- Grain: one row per bucket.
SELECT
    bucket_us::BIGINT AS from_us,
    (bucket_us + getvariable('machines.bucket_s')::BIGINT * 1000000)::BIGINT AS until_us,
    sum(round(cpu_sum)::HUGEINT)::DECIMAL(38, 0) AS cpu,
    sum(round(memory_sum)::HUGEINT)::DECIMAL(38, 0) AS memory
FROM machine_parts
GROUP BY bucket_us
ORDER BY bucket_us
