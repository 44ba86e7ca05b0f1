-- Stands in where a pipeline lacks this table.
SELECT '' AS machine_id, '' AS metric, today() AS day, 0.0 AS level WHERE false
