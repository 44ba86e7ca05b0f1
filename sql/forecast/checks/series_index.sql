-- Gaps and repeated timestamps.
SELECT format('Buckets without a value, masked in training and scores: {} in {} series.', sum(gaps), count(*)) AS message
FROM series_index
WHERE gaps > 0 AND part_of IS NULL
HAVING count(*) > 0
UNION ALL
SELECT format('Rows that repeat a bucket, averaged into it: {} in {} series.', sum(duplicates), count(*))
FROM series_index
WHERE duplicates > 0
HAVING count(*) > 0
ORDER BY message
