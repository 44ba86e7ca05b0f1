-- How many machines stand out, with the first few, and how such a list fared.
-- Grain: one row per status and metric.
SELECT
    status, metric, count(*)::INTEGER AS machines, strftime(max(day), '%a %-d %b') AS day,
    list(machine_id::VARCHAR ORDER BY CASE status WHEN 'idle' THEN peak_upper ELSE -peak END, machine_id)[:5] AS examples,
    (SELECT count(DISTINCT machine_id) FROM machine_watchlist AS other WHERE other.status = machine_watchlist.status)::INTEGER AS all_metrics,
    any_value(precision) AS precision, any_value(recall) AS recall
FROM machine_watchlist
LEFT JOIN machine_watchlist_scores USING (metric, status)
GROUP BY status, metric
ORDER BY list_position(['hot', 'may_run_hot', 'idle'], status), status, metric
