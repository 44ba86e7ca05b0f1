-- The horizons of each metric and fold, with the reason where one cannot be served. The fold 'test'
-- trains on the first half, validates on the next quarter and is scored on the last. The fold 'final'
-- trains on three quarters and validates on the rest.
-- Grain: one row per metric, fold and horizon.
WITH asked AS (
    SELECT DISTINCT unnest(getvariable('machines.horizons_s'))::BIGINT AS horizon_s
),

wanted AS (
    SELECT 'test' AS fold, horizon_s, true AS is_asked FROM asked
    UNION ALL
    -- The final forecast also traces the next day.
    SELECT 'final', horizon_s, horizon_s IN (FROM asked)
    FROM (FROM asked UNION SELECT 10800 * range FROM range(1, 9))
    WHERE getvariable('machines.forecast')
),

judged AS (
    SELECT
        metric, fold, horizon_s, is_asked,
        horizon_s // step_s AS steps,
        CASE fold WHEN 'test' THEN length // 2 ELSE 3 * length // 4 END AS train_length,
        CASE fold WHEN 'test' THEN 3 * length // 4 ELSE length END AS fit_length,
        greatest(4 * (steps + 1), 2 * (steps + 2 * getvariable('lpaw.steps'))) AS needed,
        CASE
            WHEN horizon_s < sampling_s THEN format('the horizon is shorter than the data''s sampling of {} s', sampling_s::BIGINT)
            WHEN horizon_s % step_s <> 0 THEN format('the horizon is not a whole number of buckets of {} s (machines.bucket_s)', step_s)
            WHEN length < needed THEN format('too little history: {} spans {} buckets, and this needs {}', metric, length, needed)
            WHEN fold = 'final' AND last_s < max(last_s) OVER () - 86400
                THEN format('{} stops more than a day before the input does', metric)
        END AS reason
    FROM fleet_spans, wanted
)

SELECT
    metric::VARCHAR AS metric,
    fold::VARCHAR AS fold,
    horizon_s::INTEGER AS horizon_s,
    steps::INTEGER AS steps,
    train_length::BIGINT AS train_length,
    fit_length::BIGINT AS fit_length,
    reason::VARCHAR AS reason
FROM judged
WHERE is_asked OR reason IS NULL
ORDER BY metric, fold, horizon_s
