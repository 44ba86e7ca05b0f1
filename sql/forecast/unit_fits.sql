-- A unit's fits, with where each saved model is or why the fit failed.
-- Grain: one row per series, model and fold.
SELECT
    unique_id::VARCHAR AS unique_id,
    model::VARCHAR AS model,
    fold::VARCHAR AS fold,
    ds::TIMESTAMPTZ AS cutoff,
    engine::VARCHAR AS engine,
    path::VARCHAR AS path,
    failure::VARCHAR AS failure
FROM fits
JOIN series_index USING (unique_id)
LEFT JOIN timeline ON timeline.grain = series_index.grain AND position = first_position + fits.cutoff
ORDER BY unique_id, model, cutoff, fold
