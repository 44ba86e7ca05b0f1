-- The metrics whose values do not fit what a full machine is said to read, so that no share of a machine can be told.
-- Real readings pass it briefly and by a little. A format that knows its scale is not in doubt.
-- Grain: one row per such metric.
WITH machines AS (
    SELECT machine_id, metric, any_value(capacity) AS capacity, max(value) AS highest, avg((value NOT BETWEEN 0 AND 1.25 * capacity)::INTEGER) AS share_outside
    FROM (FROM machine_usage UNPIVOT (value FOR metric IN (cpu, memory)))
    JOIN (FROM machine_capacities UNPIVOT (capacity FOR metric IN (cpu, memory))) USING (machine_id, metric)
    WHERE NOT getvariable('knows_scale')
    GROUP BY machine_id, metric
)

SELECT metric, max(capacity) AS capacity, max(highest) AS highest, max(share_outside) > 0.1 AS exceeds
FROM machines
GROUP BY metric
-- Fractions, where percent or cores are expected.
HAVING exceeds OR max(capacity) >= 50 AND max(machines.highest) BETWEEN 0.05 AND 1.05
