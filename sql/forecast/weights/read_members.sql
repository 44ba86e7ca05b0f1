-- The members of `auto` that made a forecast in each fold that needs weights. `members` pairs each ensemble with its own.
-- Grain: one row per series and fold.
SELECT
    (row_number() OVER (ORDER BY unique_id, fold) - 1)::INTEGER AS number,
    (dense_rank() OVER (ORDER BY unique_id) - 1)::INTEGER AS series,
    unique_id, fold, ensemble, cutoff AS position,
    list(model ORDER BY model) AS members,
    list(list_position(getvariable('members'), ensemble || ' ' || model)::INTEGER ORDER BY model) AS places,
    list(panel ORDER BY model) AS panels,
    max(max(steps)) OVER (PARTITION BY unique_id)::INTEGER AS steps
FROM (SELECT unique_id, fold, model, max(panel) AS panel, max(len(yhat)) AS steps FROM model_forecasts GROUP BY ALL)
JOIN folds USING (unique_id, fold)
JOIN series_index USING (unique_id)
WHERE part_of IS NULL AND list_contains(getvariable('members'), ensemble || ' ' || model) AND fold <> 'validation'
GROUP BY unique_id, fold, ensemble, cutoff
ORDER BY number
