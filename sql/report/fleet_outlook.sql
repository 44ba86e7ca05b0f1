-- The mean machine: up to four days of history, then `auto`'s forecast at each horizon.
-- Grain: one row per metric and time.
WITH ends AS (
    SELECT metric, max(cutoff) AS cutoff FROM machine_forecasts GROUP BY metric
),

means AS (
    SELECT bucket_start, avg(cpu::DECIMAL(38, 12)) AS cpu, avg(memory::DECIMAL(38, 12)) AS memory, avg(disk::DECIMAL(38, 12)) AS disk
    FROM machine_usage
    WHERE bucket_start > (SELECT min(cutoff) FROM ends) - INTERVAL 4 DAY
    GROUP BY bucket_start
)

SELECT metric, wall_ms(bucket_start) AS time, actual
FROM means UNPIVOT (actual FOR metric IN (cpu, memory, disk))
SEMI JOIN ends USING (metric)
QUALIFY row_number() OVER (PARTITION BY metric ORDER BY bucket_start DESC) <= 1200
UNION ALL BY NAME
SELECT
    metric, wall_ms(ds) AS time, strftime(wall(ds), '%a %-d %b, %H:%M') AS due, horizon_s, minute_text(cutoff) AS cutoff,
    avg(yhat ORDER BY machine_id) AS forecast, avg(upper ORDER BY machine_id) AS upper, count(*)::INTEGER AS machines
FROM machine_forecasts
-- A machine that has left is in no mean of the history either.
SEMI JOIN (FROM machine_usage WHERE bucket_start >= (SELECT min(cutoff) FROM ends) - INTERVAL 6 HOUR) USING (machine_id)
WHERE model = 'auto'
GROUP BY metric, ds, horizon_s, cutoff
ORDER BY metric, time
