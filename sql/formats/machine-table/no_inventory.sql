-- For a layout that says nothing of its machines but their usage.
-- Grain: no rows.
SELECT
    NULL::VARCHAR AS machine_id, NULL::BIGINT AS sampled_us, NULL::DOUBLE AS cores, NULL::DOUBLE AS memory_gib,
    NULL::DOUBLE AS cpu_capacity, NULL::DOUBLE AS memory_capacity, NULL::VARCHAR[] AS labels, false AS is_size
WHERE false
