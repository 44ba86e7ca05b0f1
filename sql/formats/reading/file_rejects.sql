-- The malformed rows of one file, which count in no other table.
-- Grain: one row per line.
SELECT
    getvariable('source_name')::VARCHAR AS file,
    line::BIGINT AS line,
    reason::VARCHAR AS reason,
    text::VARCHAR AS text,
    getvariable('source_rows')::BIGINT AS file_rows
FROM rejected
ORDER BY line
