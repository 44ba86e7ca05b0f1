-- The files that a user's query reads, so that it reruns when one changes.
-- Grain: one row per file.
SELECT filename, sha256(content) AS digest FROM read_blob(getvariable('pattern')) ORDER BY filename
