-- The machines that one file has valid usage of, for choosing machines and planning batches.
-- Grain: one row per machine.
SELECT
    getvariable('stage')::VARCHAR AS stage,
    getvariable('unit')::VARCHAR AS unit,
    machine_id::VARCHAR AS machine_id,
    min(bucket_us)::BIGINT AS first_us,
    max(bucket_us)::BIGINT AS last_us,
    count(*)::BIGINT AS rows
FROM machine_parts
WHERE cpu_weight > 0 OR memory_weight > 0 OR disk_weight > 0
GROUP BY machine_parts.machine_id
ORDER BY 3
