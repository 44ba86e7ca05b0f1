-- Each machine as its last event left it.
-- Grain: one row per machine.
WITH events AS (
    SELECT *, (at_us, part, ordinal) AS position FROM machine_events
)

SELECT
    machine_id::VARCHAR AS machine_id,
    arg_max(platform, position)::VARCHAR AS platform,
    arg_max(cpu, position)::DOUBLE AS cpu_capacity,
    arg_max(memory, position)::DOUBLE AS memory_capacity,
    make_timestamptz(min(at_us)) AS first_seen_at,
    count(*) FILTER (is_removal)::INTEGER AS removals,
    arg_max(NOT is_removal, position)::BOOLEAN AS is_available
FROM events
GROUP BY machine_id
ORDER BY machine_id
