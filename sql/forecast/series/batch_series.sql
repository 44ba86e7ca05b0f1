-- The series of the unit's batch.
-- Grain: one row per series.
FROM series_index
SEMI JOIN (SELECT unnest(unique_ids) AS unique_id FROM series_batches WHERE batch = getvariable('batch')) USING (unique_id)
