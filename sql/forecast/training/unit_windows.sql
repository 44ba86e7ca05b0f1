-- The examples that a unit's networks were fed, with names and dates.
-- Grain: one row per network and example.
SELECT
    unique_id::VARCHAR AS unique_id,
    trained.model::VARCHAR AS model,
    fold::VARCHAR AS fold,
    ds::TIMESTAMPTZ AS cutoff,
    inputs::FLOAT[] AS inputs,
    targets::FLOAT[] AS targets,
    example::INTEGER AS example
FROM examples
JOIN (SELECT training, fit, model FROM trained) AS trained USING (training)
JOIN fits USING (fit)
JOIN series_index USING (unique_id)
JOIN timeline ON timeline.grain = series_index.grain AND position = first_position + examples.cutoff
ORDER BY unique_id, model, fold, example
