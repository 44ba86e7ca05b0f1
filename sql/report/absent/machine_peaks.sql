-- Stands in where a pipeline lacks this table.
SELECT '' AS machine_id, '' AS metric, today() AS day, 0.0 AS level, 0.0 AS median WHERE false
