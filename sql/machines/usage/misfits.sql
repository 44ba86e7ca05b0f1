-- The metrics whose values do not fit what a full machine is said to read, so that no share of a machine can be told.
-- Real readings pass it briefly and by a little. A format that knows its scale is not in doubt.
-- Grain: one row per such metric.
WITH largest AS (
    SELECT machine_id, metric, max(capacity) AS capacity, bool_or(capacity = size AND unit <> 'machines') AS is_own FROM machine_sizes GROUP BY ALL
),

machines AS (
    SELECT
        machine_id, metric, any_value(capacity) AS capacity, any_value(is_own) AS is_own, max(value) AS highest,
        -- A few faulty readings of a new machine prove nothing.
        count(*) FILTER (value NOT BETWEEN 0 AND 1.25 * capacity) / greatest(count(*), least(864, max(count(*)) OVER (PARTITION BY metric))) AS share_outside
    FROM (FROM machine_usage UNPIVOT (value FOR metric IN (cpu, memory)))
    JOIN largest USING (machine_id, metric)
    WHERE NOT getvariable('knows_scale') AND list_contains(getvariable('machines.metrics'), metric)
    GROUP BY machine_id, metric
)

SELECT metric, max(capacity) AS capacity, max(highest) AS highest, max(share_outside) > 0.1 AS exceeds
FROM machines
GROUP BY metric
-- Fractions, where percent or cores are expected.
HAVING exceeds OR max(machines.highest) BETWEEN 0.05 AND 1.05
    AND (max(machines.capacity) >= 50 OR getvariable('machines.capacity') IS NULL AND bool_or(is_own AND machines.capacity >= 2))
