-- The losses of the networks that a unit trained.
-- Grain: one row per network.
SELECT
    unique_id::VARCHAR AS unique_id,
    trained.model::VARCHAR AS model,
    fold::VARCHAR AS fold,
    loss_function::VARCHAR AS loss_function,
    losses::FLOAT[] AS losses
FROM trained
JOIN fits USING (fit)
ORDER BY training
