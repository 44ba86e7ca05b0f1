-- The actuals that forecast_history shows.
-- Grain: one row per series and bucket.
SELECT DISTINCT unique_id AS id, ''::VARCHAR AS metric, ds, y FROM history WHERE y IS NOT NULL ORDER BY ALL
