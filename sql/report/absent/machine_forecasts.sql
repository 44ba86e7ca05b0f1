-- Stands in where a pipeline lacks this table.
SELECT '' AS machine_id, '' AS metric, '' AS model, now() AS ds, 0.0 AS yhat WHERE false
