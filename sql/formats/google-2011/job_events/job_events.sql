-- The events of one part that change a job's state. They stay single rows, because which of them
-- count depends on how far the task events reach.
-- Grain: one row per event.
SELECT
    job_id::BIGINT AS job_id,
    getvariable('part')::INTEGER AS part,
    ordinal::INTEGER AS ordinal,
    at_us::BIGINT AS at_us,
    is_before_window::BOOLEAN AS is_before_window,
    kind::VARCHAR AS kind,
    user_name::VARCHAR AS user_name,
    scheduling_class::INTEGER AS scheduling_class,
    job_name::VARCHAR AS name,
    logical_name::VARCHAR AS logical_name
FROM parsed_rows
WHERE has_id AND kind IS NOT NULL AND at_us IS NOT NULL
ORDER BY job_id, ordinal
