-- The usage of each machine's tasks in one part. A span gives each bucket its rate times the microseconds
-- that they share, and a weight is the number of spans that had a rate.
-- Grain: one row per machine and bucket.
WITH spans AS NOT MATERIALIZED (
    SELECT
        machine_id, at_us, cpu_rate, canonical_memory, disk_io_time,
        capped_end_us(at_us, end_us) AS until_us,
        at_us - at_us % width_us() AS first_bucket_us
    FROM parsed_rows
    WHERE machine_id IS NOT NULL AND end_us > at_us
),

pieces AS (
    -- Most spans lie in one bucket, and making a list for each would take longer than all the rest.
    SELECT *, first_bucket_us AS bucket_us FROM spans
    UNION ALL
    SELECT * REPLACE (bucket_us AS at_us)
    FROM (
        SELECT *, unnest(range(first_bucket_us + width_us(), until_us, width_us())) AS bucket_us
        FROM spans
        WHERE until_us - first_bucket_us > width_us()
    )
),

shares AS (
    SELECT *, (CASE WHEN until_us - bucket_us <= width_us() THEN until_us ELSE bucket_us + width_us() END - at_us)::DOUBLE AS shared_us
    FROM pieces
)

SELECT
    machine_id::BIGINT AS machine_id,
    bucket_us::BIGINT AS bucket_us,
    sum(cpu_rate * shared_us)::DOUBLE AS cpu_sum,
    count(cpu_rate)::BIGINT AS cpu_weight,
    sum(canonical_memory * shared_us)::DOUBLE AS memory_sum,
    count(canonical_memory)::BIGINT AS memory_weight,
    sum(disk_io_time * shared_us)::DOUBLE AS disk_sum,
    count(disk_io_time)::BIGINT AS disk_weight
FROM shares
GROUP BY machine_id, bucket_us
ORDER BY machine_id, bucket_us
