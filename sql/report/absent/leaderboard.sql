-- Stands in where a pipeline lacks this table.
SELECT '' AS unique_id, '' AS model, 0.0 AS mae, 0.0 AS wape, 0.0 AS vs_naive, 0.0 AS vs_seasonal_naive WHERE false
