-- For a `read.sql` that sums as it parses.
-- Grain: one row per machine and bucket.
FROM parsed_rows
