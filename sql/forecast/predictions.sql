-- What each fit predicted, with names and dates.
-- Grain: one row per fit, cutoff and step.
WITH placed AS MATERIALIZED (
    -- Worked out first, so that both joins below are plain look-ups.
    SELECT
        unique_id, grain, fold, seed, step, yhat,
        first_position + predicted.cutoff AS seen_position,
        seen_position + step AS target_position
    FROM predicted
    JOIN fits USING (fit)
    JOIN series_index USING (unique_id)
)

SELECT
    unique_id::VARCHAR AS unique_id,
    getvariable('model')::VARCHAR AS model,
    fold::VARCHAR AS fold,
    seed::INTEGER AS seed,
    seen.ds::TIMESTAMPTZ AS cutoff,
    target.ds::TIMESTAMPTZ AS ds,
    step::INTEGER AS step,
    yhat::DOUBLE AS yhat
FROM placed
LEFT JOIN timeline AS seen ON seen.grain = placed.grain AND seen.position = seen_position
LEFT JOIN timeline AS target ON target.grain = placed.grain AND target.position = target_position
ORDER BY unique_id, seed, cutoff, step
