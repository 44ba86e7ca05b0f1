-- What each job's labels need to know of the input as a whole.
-- Grain: one row per job with events.
WITH lives AS (
    SELECT job_id, min(first_us) AS first_us, max(last_us) AS last_us FROM file_jobs WHERE events > 0 GROUP BY job_id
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
