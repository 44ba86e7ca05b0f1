-- A unit's training curves.
-- Grain: one row per model and epoch.
SELECT
    model::VARCHAR AS model,
    getvariable('metric')::VARCHAR AS metric,
    getvariable('fold')::VARCHAR AS fold,
    getvariable('k')::INTEGER AS k,
    epoch::INTEGER AS epoch,
    loss::DOUBLE AS loss,
    other_loss::DOUBLE AS other_loss,
    seconds::DOUBLE AS seconds,
    engine::VARCHAR AS engine
FROM epochs
ORDER BY model, epoch
