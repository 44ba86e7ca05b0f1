-- Finds the open attempts that a later file should show. A scheduler's dump lists all that were alive in its window,
-- and any other file those since its first submit. Files that end within an hour are taken for parts of one night's.
-- Grain: one row per job with such an attempt, and the newest time of the last file that shows one.
WITH files AS (
    SELECT cluster, min(submit_us) AS first_submit_us, max(submit_us) AS last_submit_us
    FROM listed_attempts
    GROUP BY file, cluster
)

SELECT job_id, max(file_us) AS superseded_us
FROM listed_attempts AS listed
SEMI JOIN files
    ON last_submit_us > file_us + 3600000000 AND coalesce(files.cluster = listed.cluster, true)
    AND (getvariable('is_dump') OR first_submit_us <= submit_us)
WHERE state = 'open'
GROUP BY job_id
