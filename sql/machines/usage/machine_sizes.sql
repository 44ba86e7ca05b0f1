-- Each machine's size, and what it reads when full. Without a stated size, a machine has the size 1. Its first size holds
-- from the beginning.
-- Grain: one row per machine, metric and change.
WITH stated AS (
    SELECT
        machine_id,
        CASE WHEN property IN ('cores', 'cpu_capacity') THEN 'cpu' ELSE 'memory' END AS metric,
        property LIKE '%capacity' AS is_capacity,
        amount,
        unnest([from_us, last_us]) AS at_us
    FROM inventory
    WHERE amount IS NOT NULL
),

moments AS (
    SELECT machine_id, metric, at_us, max(amount) FILTER (NOT is_capacity) AS size, max(amount) FILTER (is_capacity) AS capacity FROM stated GROUP BY ALL
    UNION ALL BY NAME
    SELECT machine_id, unnest(['cpu', 'memory', 'disk']) AS metric, -(2 ** 62)::BIGINT AS at_us FROM chosen_machines
),

carried AS (
    SELECT
        machine_id, metric, at_us,
        coalesce(last_value(size IGNORE NULLS) OVER so_far, first_value(size IGNORE NULLS) OVER whole) AS size,
        coalesce(last_value(capacity IGNORE NULLS) OVER so_far, first_value(capacity IGNORE NULLS) OVER whole) AS capacity
    FROM moments
    WINDOW so_far AS (PARTITION BY machine_id, metric ORDER BY at_us), whole AS (so_far ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING)
)

SELECT
    machine_id::VARCHAR AS machine_id,
    metric::VARCHAR AS metric,
    at_us::BIGINT AS from_us,
    CASE
        WHEN getvariable('machines.capacity')::VARCHAR = 'size' THEN coalesce(carried.size, carried.capacity)
        ELSE coalesce(try_cast(getvariable('machines.capacity') AS DOUBLE), carried.capacity, getvariable('full_scale'))
    END::DOUBLE AS capacity,
    coalesce(carried.size, carried.capacity, 1)::DOUBLE AS size,
    CASE
        WHEN carried.size IS NOT NULL THEN CASE metric WHEN 'cpu' THEN 'cores' ELSE 'GiB' END
        WHEN carried.capacity IS NOT NULL THEN 'input'
        ELSE 'machines'
    END::VARCHAR AS unit
FROM carried
QUALIFY (carried.size, carried.capacity) IS DISTINCT FROM lag((carried.size, carried.capacity)) OVER (PARTITION BY machine_id, metric ORDER BY at_us)
ORDER BY machine_id, metric, from_us
