-- Parses the numbers of `shaped`, which each layout of a table of machines makes of its rows.
-- Grain: one row per machine and row.
WITH parsed AS (
    -- A percent sign, and idle time, prove the scale, so those become fractions.
    SELECT
        *,
        coalesce(number_of(cpu), percent_of(cpu) / 100) AS cpu_number,
        coalesce(number_of(memory), percent_of(memory) / 100) AS memory_number,
        coalesce(number_of(disk), percent_of(disk) / 100) AS disk_number,
        coalesce(number_of(cpu_idle), percent_of(cpu_idle)) AS idle_percent
    FROM shaped
)

SELECT
    ordinal,
    text_of(machine_id) AS machine_id,
    sampled_us,
    is_local,
    finite(coalesce(cpu_number, 1 - idle_percent / 100)) AS cpu,
    finite(memory_number) AS memory,
    finite(disk_number) AS disk,
    coalesce(
        CASE WHEN is_blank(parsed.machine_id) THEN format('data row {} has no machine_id. Fill it in, or remove the row', ordinal) END,
        time_problem('ts', ordinal, ts, make_timestamptz(sampled_us)),
        number_problem('cpu', ordinal, parsed.cpu, cpu_number, '1e18'),
        number_problem('cpu_idle', ordinal, cpu_idle, idle_percent, '101'),
        number_problem('memory', ordinal, parsed.memory, memory_number, '1e18'),
        number_problem('disk', ordinal, parsed.disk, disk_number, '1e18')
    ) AS problem
FROM parsed
