-- What each chosen machine used, in the input's units. A metric without a valid value is null.
-- Grain: one row per machine and bucket that has a value.
WITH valid_parts AS NOT MATERIALIZED (
    SELECT * REPLACE (machine_id::VARCHAR AS machine_id)
    FROM whole_parts
    WHERE cpu_weight > 0 OR memory_weight > 0 OR disk_weight > 0
),

listed AS (
    SELECT DISTINCT machine_id
    FROM valid_parts
    WHERE len(getvariable('machines.ids')) = 0 OR list_contains(getvariable('machines.ids'), machine_id)
),

-- A hash draws the same sample under any number of threads and any version of DuckDB.
chosen AS (
    SELECT machine_id
    FROM listed
    QUALIFY getvariable('machines.sample') IS NULL OR getvariable('machines.sample') >= row_number() OVER (
        ORDER BY md5(concat(getvariable('forecast.seed')::BIGINT, ':', machine_id)), machine_id
    )
)

SELECT
    machine_id::VARCHAR AS machine_id,
    make_timestamptz(bucket_us) AS bucket_start,
    reading(sum(cpu_sum), sum(cpu_weight))::DOUBLE AS cpu,
    reading(sum(memory_sum), sum(memory_weight))::DOUBLE AS memory,
    reading(sum(disk_sum), sum(disk_weight))::DOUBLE AS disk
FROM valid_parts
SEMI JOIN chosen USING (machine_id)
GROUP BY machine_id, bucket_us
ORDER BY machine_id, bucket_us
