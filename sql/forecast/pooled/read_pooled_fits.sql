-- For each fold of the series in `unique_ids`, the latest fit of a global model that saw nothing after its cutoff.
-- Grain: one row per such fit.
WITH served AS (
    SELECT model, unique_id, fold, arg_max(path, (position, path)) AS path
    FROM folds
    JOIN series_index USING (unique_id)
    JOIN pooled_fits USING (grain)
    WHERE list_contains(getvariable('unique_ids'), unique_id) AND position <= cutoff
    GROUP BY model, unique_id, fold
)

SELECT model, path, state, len(unique_ids)::INTEGER AS panel, serves
FROM pooled_fits
JOIN (
    SELECT path, list({number: (list_position(getvariable('unique_ids'), unique_id) - 1)::INTEGER, fold: fold}) AS serves
    FROM served
    GROUP BY path
) USING (path)
