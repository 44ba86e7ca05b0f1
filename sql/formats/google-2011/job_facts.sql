-- What each job's labels need to know of the input as a whole.
-- Grain: one row per job with events.
WITH lives AS (
    SELECT job_id, min(first_us) AS first_us, max(last_us) AS last_us FROM file_jobs WHERE events > 0 GROUP BY job_id
),

unmeasured_parts AS (
    -- An input without any usage is labelled by duration alone. A part may be empty, so its neighbours give its time.
    SELECT
        part,
        coalesce(epoch_us(max(last_at) OVER (ORDER BY part ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING)), 0) AS from_us,
        coalesce(epoch_us(min(first_at) OVER (ORDER BY part ROWS BETWEEN 1 FOLLOWING AND UNBOUNDED FOLLOWING)), 2 ** 62)::BIGINT AS until_us
    FROM source_files
    WHERE source_table = 'task_events' AND EXISTS (FROM source_files WHERE source_table = 'task_usage')
    QUALIFY part NOT IN (SELECT part FROM source_files WHERE source_table = 'task_usage')
),

waiting AS (
    SELECT job_id, list_sort(list({from_us: from_us, until_us: until_us})) AS unmeasured
    FROM lives
    JOIN unmeasured_parts ON from_us <= last_us AND until_us >= first_us
    GROUP BY job_id
)

SELECT job_id, unmeasured, EXISTS (FROM source_files WHERE source_table = 'job_events') AS has_job_events
FROM lives
LEFT JOIN waiting USING (job_id)
