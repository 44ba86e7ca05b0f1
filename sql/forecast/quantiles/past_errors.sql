-- The earlier forecasts that quantiles are calibrated on: a few steps of each band from each cutoff, and none for the
-- user's events. `y_then` is the actual as the backtest may know it: as at its start, or else as when the bucket ended,
-- which for a class is too early.
-- Grain: one row per series, model, cutoff and such step.
WITH drawn AS MATERIALIZED (
    SELECT unique_id, model, fold, position, step, due, ds, yhat
    FROM point_forecasts
    JOIN batch_series USING (unique_id)
    WHERE fold <> 'final' AND list_contains(getvariable('calibrated'), model)
        -- A mean, which load needs, takes more errors than quantiles do.
        AND ((position - first_position) * 0.7548776662::DOUBLE + step * 0.6180339887::DOUBLE) % 1 * band_start(step) < CASE WHEN measure IS NULL THEN 3 ELSE 8 END
),

known AS MATERIALIZED (
    SELECT unique_id, ds, now.y, coalesce(before.y, first.y) AS y_then
    FROM (FROM actuals WHERE fold = 'final' AND NOT is_event) AS now
    LEFT JOIN (FROM actuals WHERE fold = 'backtest') AS before USING (unique_id, ds)
    LEFT JOIN (FROM series SEMI JOIN batch_series USING (unique_id) WHERE as_of = ds AND part_of IS NULL) AS first USING (unique_id, ds)
)

SELECT unique_id, model, fold, position, due, band_start(step) AS from_step, yhat, y, y_then
FROM drawn
JOIN known USING (unique_id, ds)
ORDER BY unique_id, model, position, step
