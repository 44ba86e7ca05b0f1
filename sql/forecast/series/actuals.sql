-- Each series as it was known when the backtest's and the final models were trained.
-- The fold 'hindsight' has the final labels.
-- Grain: one row per series, fold and bucket with a value.
WITH views AS (
    SELECT unique_id, fold, known_until FROM folds WHERE fold <> 'validation'
    UNION ALL
    SELECT unique_id, 'hindsight', 'infinity'::TIMESTAMPTZ FROM folds WHERE fold = 'final'
)

SELECT unique_id::VARCHAR AS unique_id, fold::VARCHAR AS fold, series.ds AS ds, arg_max(y, as_of)::DOUBLE AS y, bool_or(is_gap) IS true AS is_event
FROM series
SEMI JOIN batch_series USING (unique_id)
LEFT JOIN (SELECT unique_id, ds, is_gap FROM event_buckets) USING (unique_id, ds)
JOIN timeline ON timeline.grain = series.grain AND timeline.ds = series.as_of
JOIN views USING (unique_id)
WHERE y IS NOT NULL AND ds_end <= known_until
GROUP BY unique_id, fold, series.ds
ORDER BY unique_id, fold, ds
