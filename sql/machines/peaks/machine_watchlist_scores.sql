-- How the watchlist of earlier days turned out. `may_run_hot` takes in `hot`. Machines that were silent, stuck or too
-- new to be judged count in nothing.
-- Grain: one row per metric and status.
WITH days AS (
    SELECT metric, day, status, days.peak / capacity AS share
    FROM machine_states AS states
    JOIN (SELECT *, day AS origin FROM machine_days) AS days USING (machine_id, metric, origin)
    WHERE NOT is_final AND states.peak IS NOT NULL AND coalesce(status IN ('hot', 'may_run_hot', 'idle'), true)
),

calls AS (
    SELECT metric, day, unnest([
        {name: 'hot', is_listed: status = 'hot', is_so: share >= getvariable('machines.hot')},
        {name: 'may_run_hot', is_listed: status IN ('hot', 'may_run_hot'), is_so: share >= getvariable('machines.hot')},
        {name: 'idle', is_listed: status = 'idle', is_so: share <= getvariable('machines.idle')}
    ], recursive := true)
    FROM days
)

SELECT
    metric::VARCHAR AS metric,
    name::VARCHAR AS status,
    count(DISTINCT day)::INTEGER AS days,
    count(*) FILTER (is_listed)::INTEGER AS listed,
    count(*) FILTER (is_so)::INTEGER AS actual,
    (count(*) FILTER (is_listed AND is_so) / nullif(listed, 0))::DOUBLE AS precision,
    (count(*) FILTER (is_listed AND is_so) / nullif(actual, 0))::DOUBLE AS recall
FROM calls
WHERE metric = 'cpu' OR name <> 'idle'
GROUP BY metric, name
ORDER BY metric, status
