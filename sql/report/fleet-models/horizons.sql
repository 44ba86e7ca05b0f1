-- Grain: one row per metric and horizon.
SELECT format('{}, {:,} s ahead', metric, horizon_s) AS horizon FROM machine_leaderboard GROUP BY metric, horizon_s ORDER BY metric, horizon_s LIMIT 39
