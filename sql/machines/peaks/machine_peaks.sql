-- The level that each machine's peak should stay under on the coming days.
-- Grain: one row per machine, metric and day.
SELECT machine_id, metric, day, level, median, quantile
FROM peak_paths
SEMI JOIN (FROM peak_origins WHERE is_final) USING (metric, origin)
ORDER BY machine_id, metric, day
