-- Each machine's last known size.
-- Grain: one row per machine.
SELECT
    machine_id::VARCHAR AS machine_id,
    arg_max(cpu, (at_us, part, ordinal)) FILTER (cpu > 0) AS cpu,
    arg_max(memory, (at_us, part, ordinal)) FILTER (memory > 0) AS memory
FROM machine_events
GROUP BY ALL
ORDER BY machine_id
