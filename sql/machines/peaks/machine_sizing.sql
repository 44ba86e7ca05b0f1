-- The size that each machine needs for the coming week. A day of the backtest is short if its peak passed the advice of
-- any of the seven days up to it.
-- Grain: one row per machine and metric.
WITH tested AS (
    SELECT machine_id, metric, count(DISTINCT day) AS tested_days, count(DISTINCT day) FILTER (days.peak / capacity * days.size > needed) AS short_days
    FROM machine_states
    JOIN machine_days AS days USING (machine_id, metric)
    SEMI JOIN (SELECT metric, origin AS day FROM peak_origins WHERE NOT is_final) USING (metric, day)
    WHERE needed IS NOT NULL AND day - origin BETWEEN 0 AND 6
    GROUP BY machine_id, metric
)

SELECT
    machine_id::VARCHAR AS machine_id,
    metric::VARCHAR AS metric,
    coalesce(doubt, CASE WHEN needed < size * (1 - 1e-9) THEN 'shrink' WHEN needed > size * (1 + 1e-9) THEN 'grow' ELSE 'keep' END)::VARCHAR AS advice,
    unit::VARCHAR AS unit,
    size::DOUBLE AS size,
    round(needed, 9)::DOUBLE AS needed,
    round(size - needed, 9)::DOUBLE AS freed,
    round((size - needed) * CASE unit WHEN 'cores' THEN getvariable('machines.price.core') WHEN 'GiB' THEN getvariable('machines.price.gib') END::DOUBLE, 9)::DOUBLE AS money_freed,
    CASE WHEN doubt IS NULL THEN week_upper END::DOUBLE AS level,
    coalesce(tested_days, 0)::INTEGER AS tested_days,
    (short_days / tested_days)::DOUBLE AS short_share
FROM machine_states
LEFT JOIN tested USING (machine_id, metric)
WHERE is_final
ORDER BY machine_id, metric
