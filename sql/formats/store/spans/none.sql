-- For a file whose rows are not placed in time.
-- Grain: one row.
SELECT NULL AS first_us, NULL AS covered_from_us, NULL AS last_us, NULL AS first_id
