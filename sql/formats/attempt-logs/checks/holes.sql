-- The times that no file covers.
WITH holes AS (
    SELECT lag(ends_at) OVER (ORDER BY starts_at) AS from_at, starts_at AS until_at
    FROM coverage
    QUALIFY from_at IS NOT NULL
)

SELECT format(
    'No file covers {} to {} UTC{}. Buckets there are incomplete, and jobs that cross a hole stay unlabelled. {}',
    strftime(max(from_at), '%Y-%m-%d %H:%M'), strftime(max(until_at), '%Y-%m-%d %H:%M'),
    CASE WHEN count(*) > 1 THEN format(', the last of {} such holes', count(*)) ELSE '' END,
    CASE
        WHEN EXISTS (SELECT make_timestamptz(until_us) FROM id_holes INTERSECT SELECT max(starts_at) FROM coverage) THEN 'The job ids jump there, so dump that time again.'
        ELSE 'If the cluster was only quiet, raise source.max_gap_h.'
    END
) AS message
FROM holes
HAVING count(*) > 0
