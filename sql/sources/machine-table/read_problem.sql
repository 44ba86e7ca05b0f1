-- The first row that cannot be read.
-- Grain: at most one row.
SELECT problem FROM samples WHERE problem IS NOT NULL ORDER BY ordinal LIMIT 1
