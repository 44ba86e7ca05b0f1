-- Stands in where a pipeline lacks this table.
SELECT '' AS machine_id, '' AS metric, '' AS status, 0.0 AS peak, 0.0 AS peak_upper, now() AS peak_at, now() AS last_seen_at WHERE false
