-- For planning the work.
-- Grain: one row per metric and origin.
SELECT metric, origin::VARCHAR AS origin, first_day::VARCHAR AS first_day, digest FROM peak_origins ORDER BY metric, origin
