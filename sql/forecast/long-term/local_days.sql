-- The days from the batch's first to the end of its long-term forecasts. A day's `position` is its date.
-- Grain: one row per day.
SELECT 'day' AS grain, position, day_start(position) AS ds, day_start(position + 1) AS ds_end
FROM (
    SELECT unnest(generate_series(min(first_day), max(last_day) + getvariable('days_ahead')::INTEGER, INTERVAL 1 DAY))::DATE AS position FROM daily_means
)
