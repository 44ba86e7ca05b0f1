-- The series that have models of their own, for planning the work.
-- Grain: one row per series.
SELECT
    unique_id, part_of, class, grain, observed, digest,
    unique_id IN (SELECT unique_id FROM folds) AS is_usable,
    coalesce(measure <> 'requested', false) AS is_load,
    coalesce(measure = 'requested', false) AS is_requested
FROM series_index
JOIN series_digests USING (unique_id)
WHERE grain = trained_grain
ORDER BY unique_id
