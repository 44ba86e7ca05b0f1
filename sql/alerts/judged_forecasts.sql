-- Earlier runs' forecasts beside what came, for the whole cluster's load and users' own series. A night is a day, or
-- one bucket where that is longer.
-- Grain: one row per series, run and bucket with an actual.
WITH watched AS (
    SELECT
        unique_id, resource, step_s, last_ds, greatest(step_s, 86400) AS night_s,
        coalesce(resource_name(resource) || ' ' || measure, 'The series ' || unique_id) AS title
    FROM series_index
    WHERE unique_id = trained_id AND (measure IS NULL OR measure IN ('held', 'used') AND group_by = 'all')
)

SELECT
    watched.*, cutoff, ds, step,
    round((epoch(last_ds) - epoch(cutoff)) / step_s) * step_s / night_s AS nights_ago,
    any_value(y) AS y,
    max(yhat) FILTER (model = 'auto') AS yhat,
    max(q10) FILTER (model = 'auto') AS q10,
    max(q90) FILTER (model = 'auto') AS q90,
    max(yhat) FILTER (model = 'naive') AS naive,
    max(yhat) FILTER (model = 'seasonal_naive') AS seasonal_naive
FROM forecast_history
JOIN watched USING (unique_id)
WHERE y IS NOT NULL AND ds <= last_ds AND epoch(last_ds) - epoch(cutoff) <= 14 * night_s
GROUP BY ALL
