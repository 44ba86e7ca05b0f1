-- What the rows of a table say of their machine, if it has such columns.
-- Grain: one row per row.
SELECT
    text_of(machine_id) AS machine_id, sampled_us,
    number_of(cores) AS cores, number_of(memory_gib) AS memory_gib, number_of(cpu_capacity) AS cpu_capacity, number_of(memory_capacity) AS memory_capacity,
    [nullif(text_of(cell), '') FOR cell IN cells] AS labels, false AS is_size
FROM shaped
WHERE list_has_any(getvariable('present'), ['cores', 'memory_gib', 'cpu_capacity', 'memory_capacity']) OR len(getvariable('machines.group_by')) > 0
