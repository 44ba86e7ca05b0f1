-- Days, and the weeks from Monday that lie wholly ahead.
-- Grain: one row per series, cutoff, period and start.
WITH periods AS (
    SELECT unique_id, cutoff, is_final, 'day' AS period, day AS first_day, day, ahead, floor, day_mean AS mean, day_10 AS low, day_90 AS high, day_95 AS higher, naive FROM long_paths
    UNION ALL
    SELECT unique_id, cutoff, is_final, 'week', day - 6, day, ahead, floor, week_mean, week_10, week_90, week_95, naive FROM long_paths WHERE isodow(day) = 7 AND ahead >= 7
)

SELECT * EXCLUDE (floor, low, high, higher), greatest(floor, mean + low) AS q10, mean + high AS q90, mean + greatest(high, higher) AS q95
FROM periods
