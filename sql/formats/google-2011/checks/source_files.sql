-- Rows that were left out, and parts that are missing between others or beside those of task_events.
WITH left_out AS (
    SELECT source_table, sum(rows_without_id) AS without_id, sum(rows_ending_before_start) AS reversed
    FROM source_files
    GROUP BY source_table
),

bounded AS (
    -- A part just outside each end of task_events makes a hole of what its companions lack there.
    SELECT source_table, part FROM source_files
    UNION
    SELECT source_table, unnest([first - 1, last + 1])
    FROM left_out, (SELECT min(part) AS first, max(part) AS last FROM source_files WHERE source_table = 'task_events')
    WHERE source_table IN ('job_events', 'task_usage')
),

holes AS (
    SELECT source_table, lag(part) OVER (PARTITION BY source_table ORDER BY part) + 1 AS first, part - 1 AS last
    FROM bounded
    QUALIFY first <= last
)

SELECT format('{}: rows without an id, left out of labels: {}.', source_table, without_id) AS message
FROM left_out
WHERE without_id > 0
UNION ALL
SELECT format('{}: rows that end before they start, left out: {}.', source_table, reversed)
FROM left_out
WHERE reversed > 0
UNION ALL
SELECT
    format(
        '{}: {} missing. {}',
        source_table,
        CASE WHEN first = last THEN format('part {} is', first) ELSE format('parts {} to {} are', first, last) END,
        CASE source_table
            WHEN 'task_events' THEN 'Buckets there are incomplete, and jobs that cross the hole stay unlabelled.'
            WHEN 'job_events' THEN 'Jobs that start or end there stay unlabelled.'
            WHEN 'task_usage' THEN 'Jobs that ran there wait for their labels, unless labels.count_usage is false, which labels by duration alone.'
            ELSE 'Results for that time rest on the other tables alone.'
        END
    )
FROM holes
ORDER BY message
