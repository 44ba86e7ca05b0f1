-- A dump's rows, each on one line.
-- Grain: one row per job, step, header or title.
SELECT ordinal, line FROM lines ANTI JOIN (SELECT unnest([ordinal, row_ordinal]) AS ordinal FROM pieces) USING (ordinal)
UNION ALL
SELECT row_ordinal, string_agg(line, chr(10) ORDER BY ordinal)
FROM (SELECT ordinal, line, row_ordinal FROM pieces UNION SELECT ordinal, line, ordinal FROM lines SEMI JOIN pieces ON row_ordinal = lines.ordinal)
WHERE row_ordinal IS NOT NULL
GROUP BY row_ordinal
