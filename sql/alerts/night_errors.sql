-- The errors of the last five nights' forecasts, each up to a night ahead. Those under 5% of the values are nobody's concern.
-- Grain: one row per series and night.
WITH nights AS (
    SELECT
        unique_id, title, cutoff, max(step) AS steps, average(abs(y)) AS size,
        mae(y, yhat) AS error, mae(y, naive) AS naive_error, mae(y, seasonal_naive) AS seasonal_error
    FROM judged_forecasts
    WHERE step * step_s <= night_s AND nights_ago >= 0.5
    GROUP BY unique_id, title, cutoff, nights_ago
    QUALIFY cutoff = min(cutoff) OVER (PARTITION BY unique_id, round(nights_ago))
),

latest AS (
    FROM nights QUALIFY row_number() OVER (PARTITION BY unique_id ORDER BY cutoff DESC) <= 5
)

FROM latest
WINDOW series AS (PARTITION BY unique_id)
QUALIFY count(*) OVER series = 5 AND median(error - 0.05 * size) OVER series > 0
