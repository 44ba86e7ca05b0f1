-- The members of `auto` that made a forecast in each fold that needs weights.
-- Grain: one row per series and fold.
SELECT
    (row_number() OVER (ORDER BY unique_id, fold) - 1)::INTEGER AS number,
    unique_id,
    fold,
    list(DISTINCT model ORDER BY model) AS members,
    max(max(step)) OVER (PARTITION BY unique_id)::INTEGER AS steps
FROM model_forecasts
WHERE list_contains(getvariable('unique_ids'), unique_id)
    AND list_contains(getvariable('members'), model)
    AND fold <> 'validation'
GROUP BY unique_id, fold
ORDER BY number
