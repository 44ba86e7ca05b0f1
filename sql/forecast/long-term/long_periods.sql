-- Days, and the weeks from Monday that lie wholly ahead, with normal quantiles.
-- Grain: one row per series, cutoff, period and start.
WITH periods AS (
    SELECT unique_id, cutoff, is_final, 'day' AS period, day AS first_day, day, ahead, floor, day_mean AS mean, day_sd AS sd, naive FROM long_paths
    UNION ALL
    SELECT unique_id, cutoff, is_final, 'week', day - 6, day, ahead, floor, week_mean, week_sd, naive FROM long_paths WHERE isodow(day) = 7 AND ahead >= 7
)

SELECT
    * EXCLUDE (floor, sd),
    greatest(floor, mean - one_in_ten() * sd) AS q10,
    mean + one_in_ten() * sd AS q90,
    mean + 1.6449 * sd AS q95
FROM periods
