-- The capacity of the machines that are in the cell, after each of their events.
-- Grain: one row per resource and time.
WITH offered AS (
    SELECT
        machine_id, at_us, (at_us, part, ordinal) AS position, resource,
        CASE WHEN is_removal THEN 0 ELSE coalesce(amount, 0) END::DECIMAL(38, 12) AS amount
    FROM machine_events UNPIVOT INCLUDE NULLS (amount FOR resource IN (cpu, memory))
),

changes AS (
    SELECT resource, at_us, amount - lag(amount, 1, 0) OVER (PARTITION BY machine_id, resource ORDER BY position) AS change
    FROM offered
)

SELECT resource, at_us AS from_us, (sum(sum(change)) OVER (PARTITION BY resource ORDER BY at_us))::DOUBLE AS installed
FROM changes
GROUP BY resource, at_us
