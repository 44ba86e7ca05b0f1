-- What each model predicted for the buckets after a cutoff, with the sums of the models that learn a series in parts.
-- Grain: one row per series, model and cutoff.
WITH own AS MATERIALIZED (
    SELECT unique_id, part_of, model, fold, cutoff, position, yhat, panel FROM predictions JOIN batch_series USING (unique_id)
),

sums AS (
    SELECT part_of, model, fold, cutoff, position, [pair[1] + pair[2] FOR pair IN list_zip(min(yhat), max(yhat))], 1
    FROM own
    WHERE part_of IS NOT NULL AND list_contains(getvariable('split_models'), model)
    GROUP BY part_of, model, fold, cutoff, position
    -- A part whose model failed leaves no sum.
    HAVING count(*) = 2
)

SELECT * EXCLUDE (part_of) FROM own
UNION ALL
FROM sums
ORDER BY unique_id, model, position
