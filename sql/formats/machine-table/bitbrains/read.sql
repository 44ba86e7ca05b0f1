-- One VM's file of the Bitbrains trace (GWA-T-12). CPU and memory become fractions of the VM, and disk is KB read
-- and written per second. `Timestamp [ms]` holds seconds, and a VM that is off has no memory to take a fraction of.
-- Grain: one row per row that is not blank.
WITH parsed AS (
    SELECT
        *,
        sampled_us(timestamp_ms) AS sampled_us,
        number_of(cpu_usage) AS cpu_percent,
        number_of(memory_usage_kb) AS used_kb,
        number_of(memory_capacity_provisioned_kb) AS capacity_kb,
        number_of(disk_read_throughput_kb_s) AS read_kb_s,
        number_of(disk_write_throughput_kb_s) AS write_kb_s
    FROM raw
    WHERE NOT (is_blank(timestamp_ms) AND is_blank(cpu_usage))
)

SELECT
    ordinal,
    getvariable('stem') AS machine_id,
    sampled_us,
    is_local_time(timestamp_ms) AS is_local,
    finite(cpu_percent / 100) AS cpu,
    CASE WHEN capacity_kb >= 1 THEN finite(used_kb / capacity_kb) END AS memory,
    finite(read_kb_s + write_kb_s) AS disk,
    coalesce(
        time_problem('Timestamp', ordinal, timestamp_ms, make_timestamptz(sampled_us)),
        number_problem('CPU usage [%]', ordinal, cpu_usage, cpu_percent, '1e18'),
        number_problem('Memory usage', ordinal, memory_usage_kb, used_kb, '1e18'),
        number_problem('Memory capacity', ordinal, memory_capacity_provisioned_kb, capacity_kb, '1e18'),
        number_problem('Disk read throughput', ordinal, disk_read_throughput_kb_s, read_kb_s, '1e18'),
        number_problem('Disk write throughput', ordinal, disk_write_throughput_kb_s, write_kb_s, '1e18')
    ) AS problem
FROM parsed
