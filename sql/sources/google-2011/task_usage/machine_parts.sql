-- The usage of each machine's tasks in one part. A span gives each bucket its rate times the microseconds
-- that they share, and a weight is the microseconds that had a rate.
-- Grain: one row per machine and bucket.
WITH spans AS (
    SELECT
        machine_id, at_us, cpu_rate, canonical_memory, disk_io_time,
        capped_end_us(at_us, end_us) AS until_us,
        getvariable('machines.bucket_s')::BIGINT * 1000000 AS width_us
    FROM raw
    WHERE machine_id IS NOT NULL AND end_us > at_us
),

pieces AS (
    SELECT *, unnest(range(at_us - at_us % width_us, until_us, width_us)) AS bucket_us FROM spans
),

shares AS (
    SELECT *, least(until_us, bucket_us + width_us) - greatest(at_us, bucket_us) AS shared_us FROM pieces
)

SELECT
    shares.machine_id::VARCHAR AS machine_id,
    bucket_us::BIGINT AS bucket_us,
    sum(cpu_rate * shared_us)::DECIMAL(38, 12) AS cpu_sum,
    coalesce(sum(shared_us) FILTER (cpu_rate IS NOT NULL), 0)::BIGINT AS cpu_weight,
    sum(canonical_memory * shared_us)::DECIMAL(38, 12) AS memory_sum,
    coalesce(sum(shared_us) FILTER (canonical_memory IS NOT NULL), 0)::BIGINT AS memory_weight,
    sum(disk_io_time * shared_us)::DECIMAL(38, 12) AS disk_sum,
    coalesce(sum(shared_us) FILTER (disk_io_time IS NOT NULL), 0)::BIGINT AS disk_weight
FROM shares
GROUP BY shares.machine_id, bucket_us
ORDER BY shares.machine_id, bucket_us
