-- The series that have models of their own, for planning the work.
-- Grain: one row per series.
SELECT
    unique_id, part_of, class, grain, observed, digest, has_regressors, ensemble,
    ensemble IS NOT NULL AS is_usable,
    coalesce(measure IN ('held', 'queued'), false) AS is_load,
    coalesce(measure = 'requested', false) AS is_requested
FROM series_index
JOIN series_digests USING (unique_id)
LEFT JOIN (FROM folds WHERE fold = 'final') USING (unique_id)
WHERE grain = trained_grain
ORDER BY unique_id
