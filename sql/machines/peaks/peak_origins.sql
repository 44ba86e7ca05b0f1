-- The days at whose start peaks are forecast: each of the last whole ones, and the first that is wholly ahead.
-- Grain: one row per metric and such day.
WITH ends AS (
    SELECT
        max(day) + 1 AS next_day,
        timezone(getvariable('time_zone'), max(last_at) + to_seconds((SELECT max(greatest(sampling_s, step_s)) FROM fleet_spans)))::DATE AS unfinished_day
    FROM machine_days
),

origins AS (
    SELECT next_day AS origin, true AS is_final FROM ends
    UNION ALL
    SELECT least(unfinished_day, next_day) - back::INTEGER, false FROM ends, generate_series(1, getvariable('machines.backtest_days')) AS days (back)
),

days AS (
    SELECT metric, day, bit_xor(hash(machine_days)) AS digest FROM machine_days WHERE metric <> 'disk' GROUP BY metric, day
)

SELECT
    metric::VARCHAR AS metric,
    origin::DATE AS origin,
    is_final::BOOLEAN AS is_final,
    greatest(min(day), origin - 91)::DATE AS first_day,
    fingerprint(CASE WHEN day >= origin - 91 THEN digest END)::VARCHAR AS digest
FROM origins
JOIN days ON day < origin
GROUP BY metric, origin, is_final
ORDER BY metric, origin
