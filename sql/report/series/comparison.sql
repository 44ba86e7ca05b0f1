-- The error of each model in IGRU-SD's comparison, beside what the paper reports.
-- Grain: one row per series, way to look ahead, model and kind of labels.
SELECT
    chart AS comparison, concat_ws(', ', model, labels) AS name, mape_mean AS measured,
    mape_mean - coalesce(mape_sd, 0) AS low, mape_mean + coalesce(mape_sd, 0) AS high,
    (getvariable('reported_mape')::JSON -> grain ->> model)::DOUBLE AS reported
FROM (SELECT *, unique_id || ', ' || ahead || ' ahead' AS chart FROM comparison)
JOIN series_index USING (unique_id)
WHERE is_picked(chart)
ORDER BY 1, mape_mean, name
