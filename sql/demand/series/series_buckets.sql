-- The buckets that the series span: all of them, or `forecast.days` days from `forecast.from`.
-- Grain: one row per grain and bucket.
WITH dated AS (
    SELECT *, timezone(getvariable('time_zone'), bucket_start)::DATE AS day
    FROM buckets
    WHERE grain = getvariable('forecast.grain') OR grain = 'daily' AND getvariable('forecast.grain') = 'hourly'
),

started AS (
    SELECT *, min(day) OVER () AS first_day
    FROM dated
    WHERE day >= coalesce(getvariable('forecast.from')::DATE, day)
)

SELECT grain, bucket_start, bucket_end, is_complete
FROM started
WHERE coalesce(day - first_day < getvariable('forecast.days'), true)
ORDER BY grain, bucket_start
