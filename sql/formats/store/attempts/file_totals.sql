-- The totals of what remains of a retained file. With the files that replace the rest it covers what it always did.
-- Grain: one row, without a file if nothing remains.
SELECT * REPLACE (
    CASE WHEN rows > 0 THEN file END AS file,
    CASE WHEN rows > 0 THEN getvariable('covered_from_us') END::BIGINT AS first_us,
    CASE WHEN rows > 0 THEN getvariable('last_us') END::BIGINT AS last_us
)
FROM remaining_totals
