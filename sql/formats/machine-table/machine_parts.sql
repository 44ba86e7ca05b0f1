-- One file's share of each machine's usage. Decimal sums are exact, so the order of rows and files cannot change them.
-- Grain: one row per machine and bucket.
WITH bucketed AS (
    SELECT
        *,
        getvariable('machines.bucket_s')::BIGINT * 1000000 AS width_us,
        sampled_us - (sampled_us % width_us + width_us) % width_us AS bucket_us
    FROM parsed_rows
    WHERE problem IS NULL
)

SELECT
    machine_id::VARCHAR AS machine_id,
    bucket_us::BIGINT AS bucket_us,
    sum(cpu::DECIMAL(38, 12))::DECIMAL(38, 12) AS cpu_sum,
    count(cpu)::BIGINT AS cpu_weight,
    sum(memory::DECIMAL(38, 12))::DECIMAL(38, 12) AS memory_sum,
    count(memory)::BIGINT AS memory_weight,
    sum(disk::DECIMAL(38, 12))::DECIMAL(38, 12) AS disk_sum,
    count(disk)::BIGINT AS disk_weight
FROM bucketed
GROUP BY machine_id, bucket_us
ORDER BY machine_id, bucket_us
