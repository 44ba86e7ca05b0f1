-- The examples that a unit's networks were fed, with names and dates.
-- Grain: one row per network and example.
WITH placed AS MATERIALIZED (
    -- Apart, or DuckDB may pair every example with the whole timeline before it knows their series.
    SELECT unique_id, trained.model, fold, grain, first_position + examples.cutoff AS position, inputs, targets, example
    FROM examples
    JOIN (SELECT training, fit, model FROM trained) AS trained USING (training)
    JOIN fits USING (fit)
    JOIN series_index USING (unique_id)
)

SELECT
    unique_id::VARCHAR AS unique_id,
    model::VARCHAR AS model,
    fold::VARCHAR AS fold,
    ds::TIMESTAMPTZ AS cutoff,
    inputs::FLOAT[] AS inputs,
    targets::FLOAT[] AS targets,
    example::INTEGER AS example
FROM placed
JOIN timeline USING (grain, position)
ORDER BY unique_id, model, fold, example
