-- What a global model learned from the series of a grain, as JSON, and where that is saved.
-- Grain: one row per model, grain and cutoff.
SELECT
    getvariable('model')::VARCHAR AS model,
    getvariable('grain')::VARCHAR AS grain,
    getvariable('cutoff')::INTEGER AS position,
    getvariable('unique_ids')::VARCHAR[] AS unique_ids,
    getvariable('path')::VARCHAR AS path,
    state::VARCHAR AS state
FROM learned
