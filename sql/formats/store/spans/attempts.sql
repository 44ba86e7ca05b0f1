-- The submit times that a file of attempts lists, and from when it holds them all. Past the limit of 20 years an attempt
-- stops until the stray rows are mended, so such a file has no span and is not stored.
-- Grain: one row, or none.
SELECT
    min(first_submit_us)::DOUBLE AS first_us,
    min(first_us)::DOUBLE AS covered_from_us,
    max(last_us)::DOUBLE AS last_us,
    NULL AS first_id
FROM file_totals
HAVING coalesce(make_timestamp(max(last_us))::DATE <= make_timestamp(min(first_submit_us))::DATE + INTERVAL 20 YEAR, true)
