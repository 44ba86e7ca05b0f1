-- For a user's own series, the bucket with the most to provision, tomorrow and in the week from then.
-- A horizon that holds no whole day is one period.
-- Grain: one row per series and period.
WITH ahead AS (
    SELECT
        unique_id, step_s, ds, step, yhat, mean, level, quantile,
        wall(ds)::DATE - wall(input_end)::DATE AS day,
        CASE WHEN step_s <= 86400 THEN least(
            (max(wall(ds) + to_seconds(step_s)) OVER (PARTITION BY unique_id))::DATE - wall(input_end)::DATE - 1, 7
        ) ELSE 0 END AS whole_days
    FROM capacity
    JOIN shown USING (unique_id)
    JOIN (FROM forecasts WHERE model = 'auto') USING (unique_id, ds, step)
    WHERE measure IS NULL
),

periods AS (
    SELECT *, 'horizon' AS period FROM ahead WHERE whole_days < 1
    UNION ALL
    SELECT *, 'tomorrow' FROM ahead WHERE whole_days >= 1 AND day = 1
    UNION ALL
    SELECT *, 'week' FROM ahead WHERE whole_days > 1 AND day BETWEEN 1 AND whole_days
)

SELECT
    unique_id,
    period,
    strftime(wall(min(ds) OVER buckets), '%a %-d %b') AS first_day,
    strftime(wall(max(ds) OVER buckets), '%a %-d %b') AS last_day,
    (max(step) OVER buckets)::INTEGER AS steps,
    whole_days::INTEGER AS days,
    CASE
        WHEN step_s > 604800 THEN strftime(wall(ds), '%-d %b %Y')
        WHEN step_s >= 86400 THEN strftime(wall(ds), '%a %-d %b')
        WHEN period = 'tomorrow' THEN strftime(wall(ds), '%H:%M')
        ELSE strftime(wall(ds), '%a %H:%M')
    END AS peak_at,
    level,
    mean
FROM periods
WINDOW buckets AS (PARTITION BY unique_id, period)
QUALIFY row_number() OVER (PARTITION BY unique_id, period ORDER BY level DESC, yhat DESC, ds) = 1
ORDER BY unique_id, period
