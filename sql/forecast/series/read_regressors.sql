-- The regressors of the series in `unique_ids`, through the horizon.
-- Grain: one row per series, regressor and position.
SELECT
    (list_position(getvariable('unique_ids'), unique_id) - 1)::INTEGER AS number,
    (list_position(getvariable('regressors'), regressor) - 1)::INTEGER AS regressor,
    (position - first_position)::INTEGER AS position,
    value::DOUBLE AS value
FROM regressors
JOIN series_index USING (unique_id)
JOIN timeline USING (grain, ds)
WHERE list_contains(getvariable('unique_ids'), unique_id) AND position >= first_position AND value IS NOT NULL
ORDER BY number
