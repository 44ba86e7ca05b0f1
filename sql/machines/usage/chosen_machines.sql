-- The machines that the settings pick. A hash draws the same sample under any number of threads and any
-- version of DuckDB.
-- Grain: one row per machine.
WITH listed AS (
    SELECT DISTINCT machine_id
    FROM file_machines
    WHERE len(coalesce(getvariable('machines.ids')::VARCHAR[], [])) = 0 OR list_contains(coalesce(getvariable('machines.ids')::VARCHAR[], []), machine_id)
)

SELECT machine_id::VARCHAR AS machine_id
FROM listed
QUALIFY getvariable('machines.sample') IS NULL OR getvariable('machines.sample') >= row_number() OVER (
    ORDER BY md5(concat(getvariable('forecast.seed')::BIGINT, ':', machine_id)), machine_id
)
ORDER BY machine_id
