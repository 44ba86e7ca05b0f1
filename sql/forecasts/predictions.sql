-- Puts names and dates on what a unit's fits predicted.
-- Grain: one row per fit, cutoff and step.
SELECT
    unique_id::VARCHAR AS unique_id,
    getvariable('model')::VARCHAR AS model,
    fold::VARCHAR AS fold,
    seed::INTEGER AS seed,
    seen.ds::TIMESTAMPTZ AS cutoff,
    target.ds::TIMESTAMPTZ AS ds,
    step::INTEGER AS step,
    yhat::DOUBLE AS yhat
FROM predicted
JOIN fits USING (fit)
JOIN series_index USING (unique_id)
JOIN timeline AS seen ON seen.grain = series_index.grain AND seen.position = first_position + predicted.cutoff
JOIN timeline AS target ON target.grain = seen.grain AND target.position = seen.position + step
ORDER BY unique_id, seed, cutoff, step
