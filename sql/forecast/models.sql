-- Every training, with where its model is saved or why it failed.
-- Grain: one row per series, model and fold.
SELECT unique_id, model, fold, cutoff, engine, path, failure
FROM unit_fits
ORDER BY unique_id, model, cutoff, fold
