-- A retained file's malformed rows stay listed while any of its other rows count.
-- Grain: one row per line.
SELECT * REPLACE (getvariable('source_name')::VARCHAR AS file)
FROM earlier_rejects
WHERE EXISTS (FROM query_table(getvariable('dataset')))
ORDER BY line
