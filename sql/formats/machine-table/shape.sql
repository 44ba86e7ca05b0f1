-- A table with a row for each machine and time. A file without the column machine_id is named after its one machine.
SELECT
    ordinal,
    CASE WHEN list_contains(getvariable('present'), 'machine_id') THEN machine_id ELSE getvariable('stem') END AS machine_id,
    ts, sampled_us(ts) AS sampled_us, is_local_time(ts) AS is_local,
    -- Beside idle time, a column of that name says which core a row is of.
    CASE WHEN NOT list_contains(getvariable('present'), 'cpu_idle') THEN cpu END AS cpu,
    memory, disk, cpu_idle, cores, memory_gib, cpu_capacity, memory_capacity, cells
FROM raw
WHERE NOT (is_blank(raw.machine_id) AND is_blank(ts) AND is_blank(raw.cpu) AND is_blank(memory) AND is_blank(disk) AND is_blank(cpu_idle))
