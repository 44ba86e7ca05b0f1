-- A machine's last four weeks, then what was said and is said of each day's peak, and its forecasts for set times ahead.
-- Grain: one row per machine and period, day or forecast.
WITH readings AS (
    SELECT machine_id, bucket_start, CASE getvariable('metric') WHEN 'cpu' THEN cpu WHEN 'memory' THEN memory ELSE disk END AS y
    FROM machine_usage
    WHERE is_picked(machine_id) AND bucket_start > (SELECT max(bucket_start) FROM machine_usage) - INTERVAL 28 DAY
),

days AS (
    SELECT machine_id, metric, day, level, median FROM machine_peaks
    UNION ALL
    SELECT machine_id, metric, day, level, NULL FROM machine_peak_backtests WHERE getvariable('is_detailed')
)

SELECT
    machine_id AS machine, time_bucket(to_seconds(getvariable('period_s')), bucket_start) AS time,
    CASE WHEN getvariable('is_detailed') THEN avg(y) END AS mean, CASE WHEN getvariable('is_coarse') THEN max(y) END AS highest
FROM readings
WHERE y IS NOT NULL
GROUP BY ALL
UNION ALL BY NAME
SELECT machine_id AS machine, timezone(getvariable('time_zone'), day::TIMESTAMP) AS time, timezone(getvariable('time_zone'), (day + 1)::TIMESTAMP) AS until, median, level
FROM days
WHERE is_picked(machine_id) AND metric = getvariable('metric')
UNION ALL BY NAME
SELECT machine_id AS machine, ds AS time, yhat AS expected
FROM machine_forecasts
WHERE is_picked(machine_id) AND metric = getvariable('metric') AND model = 'auto' AND (getvariable('is_detailed') OR metric = 'disk')
    AND machine_id NOT IN (SELECT machine_id FROM machine_watchlist WHERE status = 'silent')
UNION ALL BY NAME
SELECT machine_id AS machine, getvariable('hot') * max(peaks.level) / nullif(any_value(sizing.level), 0) AS hot
FROM machine_peaks AS peaks
JOIN machine_sizing AS sizing USING (machine_id, metric)
WHERE is_picked(machine_id) AND metric = getvariable('metric')
GROUP BY machine_id
ORDER BY machine, time, until
