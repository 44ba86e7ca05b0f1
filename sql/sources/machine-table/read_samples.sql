-- Parses the rows of a table of machines. A time without an offset is in the pipeline's time zone.
-- Grain: one row per row that is not blank.
WITH parsed AS (
    SELECT
        *,
        coalesce(instant_of(ts), CASE
            -- The same result as below, without a calendar look-up for each row.
            WHEN getvariable('time_zone') = 'UTC' THEN try(make_timestamptz(epoch_us(wall_time_of(ts))))
            ELSE timezone(getvariable('time_zone'), wall_time_of(ts))
        END) AS sampled_at,
        number_of(cpu) AS cpu_number,
        number_of(memory) AS memory_number,
        number_of(disk) AS disk_number
    FROM raw
    WHERE NOT (is_blank(machine_id) AND is_blank(ts) AND is_blank(cpu) AND is_blank(memory) AND is_blank(disk))
)

SELECT
    ordinal,
    text_of(machine_id) AS machine_id,
    epoch_us(sampled_at) AS sampled_us,
    CASE WHEN isfinite(cpu_number) THEN cpu_number END AS cpu,
    CASE WHEN isfinite(memory_number) THEN memory_number END AS memory,
    CASE WHEN isfinite(disk_number) THEN disk_number END AS disk,
    coalesce(
        CASE WHEN is_blank(parsed.machine_id) THEN format('data row {} has no machine_id. Fill it in, or remove the row', ordinal) END,
        time_problem('ts', ordinal, ts, sampled_at),
        number_problem('cpu', ordinal, parsed.cpu, cpu_number, '1e18'),
        number_problem('memory', ordinal, parsed.memory, memory_number, '1e18'),
        number_problem('disk', ordinal, parsed.disk, disk_number, '1e18')
    ) AS problem
FROM parsed
