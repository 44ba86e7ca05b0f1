-- What a full machine reads, in the input's units: the setting, or what the input states, or the format's scale.
-- Grain: one row per machine of machine_usage.
SELECT
    machine_id::VARCHAR AS machine_id,
    coalesce(getvariable('machines.capacity')::DOUBLE, cpu, getvariable('full_scale'))::DOUBLE AS cpu,
    coalesce(getvariable('machines.capacity')::DOUBLE, memory, getvariable('full_scale'))::DOUBLE AS memory
FROM (SELECT DISTINCT machine_id FROM machine_usage)
LEFT JOIN stated_capacities USING (machine_id)
ORDER BY machine_id
