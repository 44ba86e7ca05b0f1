-- The cycles that the final models build on.
-- Grain: one row per series and cycle.
SELECT
    unique_id::VARCHAR AS unique_id,
    buckets::INTEGER AS buckets,
    (buckets::BIGINT * step_s)::BIGINT AS length_s,
    strength::DOUBLE AS strength,
    (strength IS NULL)::BOOLEAN AS is_given
FROM unit_cycles
JOIN series_index USING (unique_id)
WHERE part_of IS NULL
ORDER BY unique_id, buckets
