-- What this run forecast, kept for later runs to score: the model to act on, the paper's, and the naive ones.
-- Grain: one row per series, model and step.
SELECT
    (SELECT max(cutoff) FROM forecasts) AS input_end,
    unique_id, model, forecasts.cutoff, ds, forecasts.step, yhat, q10, q50, q90, q95,
    CASE WHEN model = 'auto' THEN level END::DOUBLE AS level
FROM forecasts
LEFT JOIN capacity USING (unique_id, ds)
WHERE model IN ('auto', 'igru_sd', 'naive', 'seasonal_naive')
    -- Which groups these are changes from run to run.
    AND unique_id NOT IN (SELECT unique_id FROM series_index WHERE group_name = '(others)')
ORDER BY unique_id, model, forecasts.step
