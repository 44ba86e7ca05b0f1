-- Machines joining, changing and leaving in one part.
-- Grain: one row per event.
SELECT
    machine_id::BIGINT AS machine_id,
    getvariable('part')::INTEGER AS part,
    ordinal::INTEGER AS ordinal,
    at_us::BIGINT AS at_us,
    is_removal::BOOLEAN AS is_removal,
    platform::VARCHAR AS platform,
    cpu::DOUBLE AS cpu,
    memory::DOUBLE AS memory
FROM parsed_rows
WHERE has_id AND at_us IS NOT NULL
ORDER BY machine_id, ordinal
