-- The attempts that count, where dumps overlap. A row replaces an earlier one of its task with the same submit time,
-- unless one ended before the other started. A row that was open is also replaced by a later dump's resubmission.
-- Grain: one row per attempt.
WITH carried AS (
    -- A row without a submit goes on from the earlier file that showed its task running.
    SELECT job_id, task, min({start_us: start_us, submit_us: submit_us, submits: submits}) AS began
    FROM batch_attempts
    SEMI JOIN (FROM batch_attempts WHERE submit_us IS NULL) USING (job_id, task)
    WHERE state = 'open' AND start_us IS NOT NULL
    GROUP BY job_id, task
),

dated AS (
    SELECT listed.* REPLACE (
        coalesce(began.submit_us, submit_us) AS submit_us,
        coalesce(began.start_us, start_us) AS start_us,
        coalesce(began.submits, submits) AS submits,
        CASE WHEN began.submit_us IS NULL THEN duration_us ELSE end_us - began.start_us END AS duration_us
    )
    FROM batch_attempts AS listed
    LEFT JOIN carried ON carried.job_id = listed.job_id AND carried.task = listed.task
        AND submit_us IS NULL AND began.start_us <= start_us
    WHERE listed.job_id IS NOT NULL
),

identified AS (
    SELECT
        *,
        (state IS DISTINCT FROM 'open', file_us, file, ordinal) AS recency,
        state = 'open' AND file_us < max(file_us) OVER same_task AND submit_us < max(submit_us) OVER same_task AS is_stale
    FROM dated
    WINDOW same_task AS (PARTITION BY job_id, task)
)

SELECT listed.* EXCLUDE (recency, is_stale)
FROM identified AS listed
ANTI JOIN identified AS later
    ON later.job_id = listed.job_id AND later.task = listed.task AND later.submit_us IS NOT DISTINCT FROM listed.submit_us
    AND later.recency > listed.recency
    AND NOT coalesce(later.start_us >= listed.end_us AND later.start_us > listed.start_us, false)
    AND NOT coalesce(listed.start_us >= later.end_us AND listed.start_us > later.start_us, false)
WHERE is_stale IS NOT true
UNION ALL
FROM batch_attempts WHERE job_id IS NULL
