-- How many machines stand out, with the busiest few.
-- Grain: one row per status and metric.
SELECT status, metric, count(*)::INTEGER AS machines, list(machine_id::VARCHAR ORDER BY peak DESC, machine_id)[:5] AS examples
FROM machine_watchlist
GROUP BY status, metric
ORDER BY status = 'idle', status, metric
