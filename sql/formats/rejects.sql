-- The malformed rows that `source.max_reject_share` let pass.
-- Grain: one row per file and line.
SELECT file, line, reason, text, file_rows FROM file_rejects ORDER BY file, line
