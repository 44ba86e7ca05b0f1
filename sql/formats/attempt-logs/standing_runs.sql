-- The runs that count, where dumps overlap. A row replaces an earlier one of its task with the same submit time,
-- unless one ended before the other started. A row that was open is also replaced by a later dump's resubmission.
-- Grain: one row per run.
WITH identified AS (
    SELECT
        *,
        (state IS DISTINCT FROM 'open', file_us, file, ordinal) AS recency,
        state = 'open' AND file_us < max(file_us) OVER same_task AND submit_us < max(submit_us) OVER same_task AS is_stale
    FROM batch_listed
    WHERE job_id IS NOT NULL
    WINDOW same_task AS (PARTITION BY job_id, task)
)

SELECT run.* EXCLUDE (recency, is_stale)
FROM identified AS run
ANTI JOIN identified AS later
    ON later.job_id = run.job_id AND later.task = run.task AND later.submit_us = run.submit_us
    AND later.recency > run.recency
    AND NOT coalesce(later.start_us >= run.end_us AND later.start_us > run.start_us, false)
    AND NOT coalesce(run.start_us >= later.end_us AND run.start_us > later.start_us, false)
WHERE is_stale IS NOT true
UNION ALL
FROM batch_listed WHERE job_id IS NULL
