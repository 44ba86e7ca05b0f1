-- How the training of each of IGRU-SD's networks began, so that it can be repeated from `training_windows`.
-- Grain: one row per network.
SELECT
    unique_id::VARCHAR AS unique_id,
    trained.model::VARCHAR AS model,
    fold::VARCHAR AS fold,
    steps::INTEGER AS steps,
    features::INTEGER AS features,
    units::INTEGER AS units,
    outputs::INTEGER AS outputs,
    learning_rate::DOUBLE AS learning_rate,
    batch_size::INTEGER AS batch_size,
    first_weights::FLOAT[][] AS first_weights,
    first_orders::INTEGER[][] AS first_orders
FROM starts
JOIN trained USING (training)
JOIN fits USING (fit)
ORDER BY training
