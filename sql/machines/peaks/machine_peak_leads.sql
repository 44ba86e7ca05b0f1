-- What was said at the start of earlier days, beside the peak that came.
-- Grain: one row per machine, metric, whole day and lead.
SELECT
    machine_id, metric, day,
    (day - origin + 1)::INTEGER AS days_ahead,
    level, days.peak, median, rule_level, quantile
FROM peak_paths
JOIN machine_days AS days USING (machine_id, metric, day)
JOIN machine_states USING (machine_id, metric, origin)
SEMI JOIN (SELECT metric, origin AS day FROM peak_origins WHERE NOT is_final) USING (metric, day)
ORDER BY machine_id, metric, day, days_ahead
