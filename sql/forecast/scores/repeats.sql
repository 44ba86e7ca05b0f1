-- A unit's predictions, marked with the labels that its inputs had. Models of a whole series use none.
-- Grain: one row per series, seed, cutoff and step.
SELECT
    unique_id, model, seed, cutoff, ds, step::INTEGER AS step, yhat,
    CASE WHEN getvariable('hindsight') THEN 'hindsight' WHEN getvariable('is_split') THEN 'as of' END::VARCHAR AS labels
FROM (
    SELECT unique_id, model, seed, cutoff, grain, position AS seen, generate_subscripts(yhat, 1) AS step, unnest(yhat) AS yhat
    FROM predictions
    JOIN series_index USING (unique_id)
) AS steps
JOIN timeline ON timeline.grain = steps.grain AND position = seen + step
ORDER BY unique_id, seed, cutoff, step
