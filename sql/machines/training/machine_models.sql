-- The models that a unit saved.
-- Grain: one row per model.
SELECT
    model::VARCHAR AS model,
    getvariable('metric')::VARCHAR AS metric,
    getvariable('batch')::INTEGER AS batch,
    (SELECT count(*) FROM unit_machines)::INTEGER AS machines,
    bucket_time(length - 1)::TIMESTAMPTZ AS trained_through,
    path::VARCHAR AS path,
    digest::VARCHAR AS digest
FROM saved, span
ORDER BY model
