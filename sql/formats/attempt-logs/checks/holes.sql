-- The silences between files that count as missing files.
WITH holes AS (
    SELECT lag(ends_at) OVER (ORDER BY starts_at) AS from_at, starts_at AS until_at
    FROM coverage
    QUALIFY from_at IS NOT NULL
)

SELECT format(
    'No file covers {} to {} UTC{}. Buckets there are incomplete, and jobs that cross a hole stay unlabelled. If the cluster was only quiet, raise source.max_gap_h.',
    strftime(max(from_at), '%Y-%m-%d %H:%M'), strftime(max(until_at), '%Y-%m-%d %H:%M'),
    CASE WHEN count(*) > 1 THEN format(', the last of {} such holes', count(*)) ELSE '' END
) AS message
FROM holes
HAVING count(*) > 0
