-- The events of one part that start or end an attempt. One after the window shows only that its task exists.
-- Grain: one row per event.
SELECT
    job_id::BIGINT AS job_id,
    task_index::INTEGER AS task_index,
    getvariable('part')::INTEGER AS part,
    ordinal::INTEGER AS ordinal,
    at_us::BIGINT AS at_us,
    event_type::TINYINT AS event_type,
    CASE WHEN kind = 'start' THEN cpu_request END::DOUBLE AS cpu,
    CASE WHEN kind = 'start' THEN memory_request END::DOUBLE AS memory,
    false AS is_approximate,
    CASE WHEN kind = 'start' THEN machine_id END::BIGINT AS machine_id
FROM parsed_rows
WHERE has_id AND kind IN ('start', 'end') AND at_us IS NOT NULL
ORDER BY job_id, task_index, ordinal
