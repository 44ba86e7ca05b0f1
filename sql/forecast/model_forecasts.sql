-- What each model predicted, with the sums of the models that learn a series in parts.
-- Grain: one row per series, model, cutoff and step.
WITH sums AS (
    SELECT part_of AS unique_id, model, fold, cutoff, ds, step, sum(yhat) AS yhat
    FROM predictions
    JOIN series_index USING (unique_id)
    WHERE part_of IS NOT NULL AND list_contains(getvariable('split_models'), model)
    GROUP BY ALL
    -- A part whose model failed leaves no sum.
    HAVING count(*) = 2
)

SELECT unique_id, model, fold, cutoff, ds, step, yhat FROM predictions
UNION ALL
FROM sums
ORDER BY unique_id, model, cutoff, step
