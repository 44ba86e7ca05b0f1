-- The earlier forecasts that quantiles are calibrated on: a few steps of each band from each cutoff.
-- Grain: one row per series, model, cutoff and such step.
WITH drawn AS MATERIALIZED (
    SELECT unique_id, model, fold, position, step, due, ds, yhat
    FROM point_forecasts
    JOIN batch_series USING (unique_id)
    WHERE fold <> 'final' AND list_contains(getvariable('calibrated'), model)
        -- A mean, which load needs, takes more errors than quantiles do.
        AND ((position - first_position) * 0.7548776662::DOUBLE + step * 0.6180339887::DOUBLE) % 1 * band_start(step) < CASE WHEN measure IS NULL THEN 3 ELSE 8 END
)

SELECT unique_id, model, fold, position, due, band_start(step) AS from_step, yhat, y, y_then
FROM drawn
JOIN known_values USING (unique_id, ds)
ORDER BY unique_id, model, position, step
