-- Grain: one row per series and way to look ahead.
SELECT DISTINCT unique_id || ', ' || ahead || ' ahead' AS comparison FROM comparison ORDER BY 1
