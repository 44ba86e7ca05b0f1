-- Puts dates on what one training run predicted.
-- Grain: one row per cutoff and step.
SELECT
    getvariable('unique_id')::VARCHAR AS unique_id,
    getvariable('model')::VARCHAR AS model,
    seen.ds::TIMESTAMPTZ AS cutoff,
    target.ds::TIMESTAMPTZ AS ds,
    step::INTEGER AS step,
    yhat::DOUBLE AS yhat
FROM predicted
JOIN timeline AS seen ON seen.position = predicted.cutoff
JOIN timeline AS target ON target.position = predicted.cutoff + step
WHERE seen.grain = getvariable('grain') AND target.grain = getvariable('grain')
ORDER BY cutoff, step
