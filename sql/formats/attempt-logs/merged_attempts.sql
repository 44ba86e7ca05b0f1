-- The attempts that count, where dumps overlap. A row replaces an earlier one of its task with the same submit time,
-- unless one ended before the other started. A row that was open is also replaced by a later dump's resubmission.
-- Grain: one row per attempt.
WITH repeated AS MATERIALIZED (
    -- Most tasks are listed once, and need none of what follows.
    SELECT job_id AS repeated_job, task AS repeated_task FROM distinct_attempts WHERE job_id IS NOT NULL GROUP BY ALL HAVING count(*) > 1
),

carried AS (
    -- A row without a submit goes on from the earlier file that showed its task running.
    SELECT job_id, task, min({start_us: start_us, submit_us: submit_us, submits: submits}) AS began
    FROM distinct_attempts
    SEMI JOIN (FROM distinct_attempts WHERE submit_us IS NULL) USING (job_id, task)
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
    FROM distinct_attempts AS listed
    SEMI JOIN repeated ON repeated_job = job_id AND repeated_task IS NOT DISTINCT FROM task
    LEFT JOIN carried ON carried.job_id = listed.job_id AND carried.task = listed.task
        AND submit_us IS NULL AND began.start_us <= start_us
),

identified AS (
    SELECT
        *,
        later_pass(submit_us) AS submit_key,
        later_pass(start_us) AS start_key,
        (state IS DISTINCT FROM 'open', unclear_us IS NULL, file_us, file, ordinal) AS recency,
        state = 'open' AND file_us < max(file_us) OVER same_task AND submit_key < max(submit_key) OVER same_task AS is_stale
    FROM dated
    WINDOW same_task AS (PARTITION BY job_id, task, user_name)
)

SELECT listed.* EXCLUDE (submit_key, start_key, recency, is_stale)
FROM identified AS listed
ANTI JOIN identified AS later
    ON later.job_id = listed.job_id AND later.task = listed.task AND later.submit_key IS NOT DISTINCT FROM listed.submit_key
    AND later.recency > listed.recency AND coalesce(later.cluster = listed.cluster, true)
    -- Two dumps may name one user in two ways.
    AND NOT coalesce(later.user_name <> listed.user_name AND (later.file = listed.file OR later.cpu <> listed.cpu OR later.start_key <> listed.start_key), false)
    AND NOT coalesce(later.start_us >= listed.end_us AND later.start_key > listed.start_key, false)
    AND NOT coalesce(listed.start_us >= later.end_us AND listed.start_key > later.start_key, false)
WHERE is_stale IS NOT true
UNION ALL
FROM distinct_attempts ANTI JOIN repeated ON repeated_job = job_id AND repeated_task IS NOT DISTINCT FROM task
