-- The cycles that a unit found in its series, or was given.
-- Grain: one row per series and cycle.
FROM found_cycles ORDER BY unique_id, buckets
