-- The local days of what is held, and of a user's series with steps of up to a day. A day needs three quarters of its
-- buckets, and a series' first and last need all. `first_y` is the mean as it stood when each bucket ended.
-- Grain: one row per series and such day.
WITH dated AS (
    SELECT grain, ds, timezone(getvariable('time_zone'), ds)::DATE AS day FROM timeline
),

buckets AS (
    SELECT unique_id, any_value(step_s) AS step_s, grain, ds, arg_max(y, as_of) AS y, any_value(y) FILTER (as_of = ds) AS first_y
    FROM series
    JOIN (SELECT unique_id, step_s FROM batch_series WHERE step_s <= 86400 AND coalesce(measure IN ('held', 'used') AND grain <> 'daily', true)) USING (unique_id)
    WHERE y IS NOT NULL
    GROUP BY unique_id, grain, ds
),

days AS (
    SELECT unique_id, day, average(y) AS y, average(first_y) AS first_y, count(*) / (86400 // any_value(step_s)) AS share
    FROM buckets
    JOIN dated USING (grain, ds)
    GROUP BY unique_id, day
    WINDOW own AS (PARTITION BY unique_id)
    -- A day has 23 hours when the clocks go forward.
    QUALIFY share >= CASE WHEN day IN (min(day) OVER own, max(day) OVER own) THEN 0.95 ELSE 0.75 END
)

SELECT
    (dense_rank() OVER (ORDER BY unique_id) - 1)::INTEGER AS number,
    unique_id, day, y, first_y,
    min(day) OVER (PARTITION BY unique_id) AS first_day,
    max(day) OVER (PARTITION BY unique_id) AS last_day
FROM days
