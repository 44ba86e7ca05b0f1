-- Stands in where a pipeline lacks this table.
SELECT '' AS machine_id, '' AS metric, '' AS advice, '' AS unit, 0.0 AS size, 0.0 AS needed, 0.0 AS freed, 0.0 AS money_freed, 0.0 AS short_share, 0.0 AS level WHERE false
