-- The files with the most malformed rows.
-- Grain: one row per file.
SELECT file, count(*) AS rows, min(line) AS line, arg_min(reason, line) AS reason FROM rejects GROUP BY file ORDER BY rows DESC, file LIMIT 1000
