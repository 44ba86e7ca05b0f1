-- The attempts that count, where dumps overlap. A row replaces an earlier one of its task with the same submit time,
-- unless one ended before the other started. A row that was open is also replaced by a later dump's resubmission.
-- Grain: one row per attempt.
WITH identified AS (
    SELECT
        *,
        (state IS DISTINCT FROM 'open', file_us, file, ordinal) AS recency,
        state = 'open' AND file_us < max(file_us) OVER same_task AND submit_us < max(submit_us) OVER same_task AS is_stale
    FROM batch_attempts
    WHERE job_id IS NOT NULL
    WINDOW same_task AS (PARTITION BY job_id, task)
)

SELECT listed.* EXCLUDE (recency, is_stale)
FROM identified AS listed
ANTI JOIN identified AS later
    ON later.job_id = listed.job_id AND later.task = listed.task AND later.submit_us = listed.submit_us
    AND later.recency > listed.recency
    AND NOT coalesce(later.start_us >= listed.end_us AND later.start_us > listed.start_us, false)
    AND NOT coalesce(listed.start_us >= later.end_us AND listed.start_us > later.start_us, false)
WHERE is_stale IS NOT true
UNION ALL
FROM batch_attempts WHERE job_id IS NULL
