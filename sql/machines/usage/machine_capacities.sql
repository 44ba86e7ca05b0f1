-- What a full machine reads, in the input's units: the setting, or what the input states, or the format's scale.
-- Grain: one row per chosen machine.
SELECT
    machine_id::VARCHAR AS machine_id,
    coalesce(getvariable('machines.capacity')::DOUBLE, cpu, getvariable('full_scale'))::DOUBLE AS cpu,
    coalesce(getvariable('machines.capacity')::DOUBLE, memory, getvariable('full_scale'))::DOUBLE AS memory
FROM chosen_machines
LEFT JOIN stated_capacities USING (machine_id)
ORDER BY machine_id
