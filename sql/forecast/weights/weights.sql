-- The weight of each member of `auto` at a fold's first cutoff.
-- Grain: one row per series, fold, step and member.
SELECT
    unique_id::VARCHAR AS unique_id,
    fold::VARCHAR AS fold,
    step::INTEGER AS step,
    members[member + 1]::VARCHAR AS model,
    weight::DOUBLE AS weight
FROM learned
JOIN ensembles USING (number)
ORDER BY unique_id, fold, step, model
