-- The actuals that machine_forecast_history shows.
-- Grain: one row per machine, metric and bucket.
SELECT DISTINCT machine_id AS id, metric, ds, y FROM history WHERE y IS NOT NULL ORDER BY ALL
