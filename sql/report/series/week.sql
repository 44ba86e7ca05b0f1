-- The mean of each local hour of the week.
-- Grain: one row per series of hours or less, day of week and hour.
WITH latest AS (
    SELECT unique_id, timezone(getvariable('time_zone'), ds) AS clock, arg_max_null(y, as_of) AS y
    FROM series
    SEMI JOIN (FROM series_index WHERE step_s <= 3600 AND observed * step_s >= 604800) USING (unique_id)
    WHERE is_picked(unique_id)
    GROUP BY unique_id, ds
)

SELECT unique_id AS series, strftime(clock, '%a') AS day, hour(clock) AS hour, avg(y ORDER BY clock) AS mean
FROM latest
WHERE y IS NOT NULL
GROUP BY unique_id, isodow(clock), day, hour
ORDER BY series, isodow(clock), hour
