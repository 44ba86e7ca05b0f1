-- The values that errors are taken from, which leaves out those of the user's events. `y_then` is the value as the backtest
-- may know it: as at its start, or else as when the bucket ended, which for a class is too early.
-- Grain: one row per series and bucket with a value.
SELECT unique_id, ds, now.y, coalesce(before.y, first.y) AS y_then
FROM (FROM actuals WHERE fold = 'final' AND NOT is_event) AS now
LEFT JOIN (FROM actuals WHERE fold = 'backtest') AS before USING (unique_id, ds)
LEFT JOIN (FROM series SEMI JOIN batch_series USING (unique_id) WHERE as_of = ds AND part_of IS NULL) AS first USING (unique_id, ds)
ORDER BY unique_id, ds
