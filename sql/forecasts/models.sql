-- Describes the model that one training run saved.
-- Grain: one row.
SELECT
    getvariable('unique_id')::VARCHAR AS unique_id,
    getvariable('model')::VARCHAR AS model,
    ds::TIMESTAMPTZ AS cutoff,
    getvariable('engine')::VARCHAR AS engine,
    getvariable('path')::VARCHAR AS path
FROM timeline
WHERE grain = getvariable('grain') AND position = getvariable('cutoff')
