-- What each fit predicted for the buckets after a cutoff, as a list.
-- Grain: one row per fit and cutoff.
SELECT
    unique_id::VARCHAR AS unique_id,
    model::VARCHAR AS model,
    fold::VARCHAR AS fold,
    seed::INTEGER AS seed,
    ds::TIMESTAMPTZ AS cutoff,
    position::INTEGER AS position,
    yhat::DOUBLE[] AS yhat,
    panel::INTEGER AS panel
FROM (
    SELECT
        unique_id, model, fold, seed, panel, grain,
        first_position + predicted.cutoff AS position,
        yhat[1:coalesce(last_target - predicted.cutoff, -1)] AS yhat
    FROM predicted
    JOIN fits USING (fit)
    JOIN series_index USING (unique_id)
)
JOIN timeline USING (grain, position)
ORDER BY unique_id, model, seed, position
