-- Parses the numbers of `shaped`, which each layout of a table of machines makes of its rows.
-- Grain: one row per machine and row.
WITH parsed AS (
    SELECT *, number_of(cpu) AS cpu_number, number_of(memory) AS memory_number, number_of(disk) AS disk_number
    FROM shaped
)

SELECT
    ordinal,
    text_of(machine_id) AS machine_id,
    sampled_us,
    finite(cpu_number) AS cpu,
    finite(memory_number) AS memory,
    finite(disk_number) AS disk,
    coalesce(
        CASE WHEN is_blank(parsed.machine_id) THEN format('data row {} has no machine_id. Fill it in, or remove the row', ordinal) END,
        time_problem('ts', ordinal, ts, make_timestamptz(sampled_us)),
        number_problem('cpu', ordinal, parsed.cpu, cpu_number, '1e18'),
        number_problem('memory', ordinal, parsed.memory, memory_number, '1e18'),
        number_problem('disk', ordinal, parsed.disk, disk_number, '1e18')
    ) AS problem
FROM parsed
