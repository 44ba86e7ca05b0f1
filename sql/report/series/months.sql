-- The expected mean of each week ahead.
-- Grain: one row per series and week.
SELECT unique_id AS series, ds AS time, mean AS expected, q10, q90
FROM long_term
WHERE is_picked(unique_id) AND period = 'week'
    AND cutoff > (SELECT max(cutoff) FROM long_term) - INTERVAL 3 DAY
ORDER BY series, time
