-- The parts' forecasts, their sums, and days added up from hours.
-- Grain: one row per series, model and step.
WITH parts AS (
    FROM predictions JOIN series_index USING (unique_id)
),

trained AS (
    SELECT unique_id, grain, model, cutoff, ds, step, yhat FROM parts
    UNION ALL
    SELECT part_of, grain, model, cutoff, ds, step, sum(yhat ORDER BY unique_id) FROM parts GROUP BY ALL
),

local_hours AS (
    SELECT
        *,
        timezone(getvariable('time_zone'), cutoff)::DATE AS cutoff_day,
        timezone(getvariable('time_zone'), ds)::DATE AS day
    FROM trained
    WHERE grain = 'hourly' AND getvariable('forecast.daily') = 'sum'
),

summed_days AS (
    -- Only days that lie wholly inside the horizon. The cutoff is the day of the last hour seen.
    SELECT
        replace(unique_id, '_hourly', '_daily') AS unique_id,
        model,
        timezone(getvariable('time_zone'), cutoff_day::TIMESTAMP) AS cutoff,
        timezone(getvariable('time_zone'), day::TIMESTAMP) AS ds,
        day - cutoff_day AS step,
        sum(yhat ORDER BY local_hours.ds) AS yhat
    FROM local_hours
    WHERE day > cutoff_day
    GROUP BY unique_id, model, cutoff_day, day
    HAVING timezone(getvariable('time_zone'), max(local_hours.ds) + INTERVAL 1 HOUR)::DATE > day
)

SELECT
    unique_id::VARCHAR AS unique_id,
    model::VARCHAR AS model,
    cutoff::TIMESTAMPTZ AS cutoff,
    ds::TIMESTAMPTZ AS ds,
    step::INTEGER AS step,
    yhat::DOUBLE AS yhat
FROM (FROM trained UNION ALL BY NAME FROM summed_days)
ORDER BY unique_id, model, step
