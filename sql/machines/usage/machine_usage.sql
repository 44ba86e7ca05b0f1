-- What each chosen machine used in one batch of time, in the input's units. A metric without a valid value is null.
-- As whole trillionths, files add up the same in any order.
-- Grain: one row per machine and bucket that has a value.
WITH parts AS (
    SELECT machine_parts.* REPLACE (
        machine_id::VARCHAR AS machine_id, CASE WHEN bucket_us < disk_until_us THEN disk_weight END AS disk_weight
    )
    FROM machine_parts
    JOIN usage_batches ON batch = getvariable('batch') AND bucket_us >= from_us AND bucket_us < until_us
)

SELECT
    machine_id::VARCHAR AS machine_id,
    make_timestamptz(bucket_us) AS bucket_start,
    reading(sum((cpu_sum * 1e12)::HUGEINT) / 1e12, sum(cpu_weight))::DOUBLE AS cpu,
    reading(sum((memory_sum * 1e12)::HUGEINT) / 1e12, sum(memory_weight))::DOUBLE AS memory,
    reading(sum((disk_sum * 1e12)::HUGEINT) / 1e12, sum(disk_weight))::DOUBLE AS disk
FROM parts
SEMI JOIN chosen_machines USING (machine_id)
WHERE cpu_weight > 0 OR memory_weight > 0 OR disk_weight > 0
GROUP BY machine_id, bucket_us
ORDER BY bucket_us, machine_id
