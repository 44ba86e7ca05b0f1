-- What the advice adds up to.
-- Grain: one row per metric and unit.
SELECT
    metric, unit,
    count(*)::INTEGER AS machines,
    count(needed)::INTEGER AS advised,
    mode(advice ORDER BY advice) FILTER (needed IS NULL) AS doubt,
    sum(size ORDER BY machine_id) FILTER (needed IS NOT NULL) AS size,
    count(*) FILTER (advice = 'shrink')::INTEGER AS shrinking,
    sum(freed ORDER BY machine_id) FILTER (advice = 'shrink') AS freed,
    count(*) FILTER (advice = 'grow')::INTEGER AS growing,
    -sum(freed ORDER BY machine_id) FILTER (advice = 'grow') AS added,
    sum(money_freed ORDER BY machine_id) AS money_freed,
    sum(short_share * tested_days ORDER BY machine_id) / nullif(sum(tested_days), 0) AS short_share
FROM machine_sizing
GROUP BY metric, unit
ORDER BY metric, machines DESC, unit
