-- The files with the most malformed rows.
-- Grain: one row per file.
SELECT short(file) AS file, count(*)::INTEGER AS rows, min(line)::DOUBLE AS line, short(arg_min(reason, line)) AS reason
FROM rejects
GROUP BY rejects.file
ORDER BY rows DESC, rejects.file
LIMIT 10
