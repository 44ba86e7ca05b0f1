-- The VM's size at each sample.
-- Grain: one row per row.
SELECT
    getvariable('stem') AS machine_id, sampled_us(timestamp_ms) AS sampled_us,
    number_of(cpu_cores) AS cores, number_of(memory_capacity_provisioned_kb) / 2 ** 20 AS memory_gib,
    NULL::DOUBLE AS cpu_capacity, NULL::DOUBLE AS memory_capacity, []::VARCHAR[] AS labels, true AS is_size
FROM raw
