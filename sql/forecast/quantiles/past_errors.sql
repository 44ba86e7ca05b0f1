-- The earlier forecasts that quantiles are calibrated on: about six steps of each band from each cutoff, and none for the
-- user's events. `y_then` is the actual as the backtest may know it: as at its start, or else as when the bucket ended,
-- which for a class is too early.
-- Grain: one row per series, model, cutoff and such step.
SELECT
    unique_id, model, past.fold, position, due, band_start(step) AS from_step, yhat, now.y,
    coalesce(before.y, first.y) AS y_then
FROM point_forecasts AS past
JOIN batch_series USING (unique_id)
JOIN (FROM actuals WHERE fold = 'final' AND NOT is_event) AS now USING (unique_id, ds)
LEFT JOIN (FROM actuals WHERE fold = 'backtest') AS before USING (unique_id, ds)
LEFT JOIN (SELECT unique_id, ds, y FROM series WHERE as_of = ds AND part_of IS NULL) AS first USING (unique_id, ds)
WHERE past.fold <> 'final' AND ((position - first_position) * 0.7548776662 + step * 0.6180339887)::DOUBLE % 1 * band_start(step) < 6
ORDER BY unique_id, model, position, step
