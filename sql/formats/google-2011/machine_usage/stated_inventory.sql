-- Each machine's size and platform at its events.
-- Grain: one row per event and property.
WITH events AS (
    SELECT machine_id::VARCHAR AS machine_id, cpu AS cpu_capacity, memory AS memory_capacity, platform, at_us AS from_us, at_us AS last_us FROM machine_events
)

SELECT machine_id, property, amount, NULL::VARCHAR AS label, from_us, last_us
FROM events UNPIVOT (amount FOR property IN (cpu_capacity, memory_capacity))
WHERE amount > 0
UNION ALL
SELECT machine_id, 'platform', NULL, platform, from_us, last_us FROM events WHERE platform IS NOT NULL
