-- A unit's predictions, marked with the labels that its inputs had. Models of a whole series use none.
-- Grain: one row per series, seed, cutoff and step.
SELECT
    * EXCLUDE (fold),
    CASE WHEN getvariable('hindsight') THEN 'hindsight' WHEN getvariable('is_split') THEN 'as of' END::VARCHAR AS labels
FROM predictions
