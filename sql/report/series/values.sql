-- The latest values, then the forecast with the amount to plan for. One that has ended has no forecast worth showing.
-- Grain: one row per series and step.
WITH indexed AS (
    SELECT *, measure IS NULL AND last_ds + to_seconds(step_s + greatest(86400, 3 * step_s)) < max(last_ds) OVER alike + to_seconds(min(step_s) OVER alike) AS has_ended
    FROM series_index
    WINDOW alike AS (PARTITION BY measure IS NULL)
)

SELECT unique_id AS series, ds AS time, arg_max_null(y, as_of) AS actual
FROM series
WHERE is_picked(unique_id)
GROUP BY unique_id, ds
HAVING actual IS NOT NULL
QUALIFY row_number() OVER (PARTITION BY unique_id ORDER BY ds DESC) <= getvariable('points')
UNION ALL BY NAME
SELECT unique_id AS series, ds AS time, yhat AS expected, q10, q90, level
FROM forecasts
SEMI JOIN (FROM indexed WHERE NOT has_ended) USING (unique_id)
LEFT JOIN capacity USING (unique_id, ds, step)
WHERE is_picked(unique_id) AND model = 'auto' AND step <= getvariable('points') / 2
ORDER BY series, time
