-- Tells apart the jobs that share an id: those of different users, and one that is submitted `reuse_h` hours after
-- all of another has ended, with a task that had not failed. After 30 days any named task will do. The first job keeps
-- the id, and each later one has its submit time added, as in 300@2026-03-04T15:00:00, or its user if that
-- time is the same.
-- Grain: one row per attempt.
WITH rivals AS (
    SELECT job_id, submit_us, min(first_user) AS first_user
    FROM (
        SELECT job_id, submit_us, min(user_name) AS first_user
        FROM merged_attempts
        WHERE task IS NOT NULL
        GROUP BY job_id, task, submit_us
        HAVING min(user_name) < max(user_name)
    )
    GROUP BY ALL
),

owned AS (
    SELECT
        merged_attempts.* REPLACE (CASE WHEN user_name > first_user THEN job_id || '@' || user_name ELSE job_id END AS job_id),
        job_id AS listed_id
    FROM merged_attempts
    LEFT JOIN rivals USING (job_id, submit_us)
),

resubmitted AS (
    SELECT
        job_id, submit_us, user_name, task, file,
        coalesce(end_us, file_us) AS seen_us,
        lag(state = 'ended' AND coalesce(outcome, 'completed') IN ('completed', 'cancelled'))
            OVER (PARTITION BY job_id, task ORDER BY submit_us, start_us, file, ordinal) AS repeats_task
    FROM owned
    SEMI JOIN (SELECT job_id FROM owned GROUP BY job_id HAVING min(submit_us) < max(submit_us)) USING (job_id)
    WHERE submit_us IS NOT NULL
),

submits AS (
    SELECT
        job_id, submit_us, max(seen_us) AS seen_us, bool_or(repeats_task) AS repeats_task,
        bool_and(NOT starts_with(task, file || ' row ')) AS names_tasks,
        coalesce(min(user_name), min(min(user_name)) OVER (PARTITION BY job_id)) AS owner
    FROM resubmitted
    GROUP BY job_id, submit_us
),

marked AS (
    SELECT *, (submit_us - max(seen_us) OVER earlier) / hour_us() AS idle_h
    FROM submits
    WINDOW earlier AS (PARTITION BY job_id, owner ORDER BY submit_us ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING)
),

began AS (
    SELECT
        job_id, submit_us,
        max(submit_us) FILTER (idle_h IS NULL OR idle_h > getvariable('reuse_h') AND repeats_task OR idle_h > 720 AND names_tasks)
            OVER (PARTITION BY job_id, owner ORDER BY submit_us) AS began_us
    FROM marked
    QUALIFY began_us > min(submit_us) OVER (PARTITION BY job_id)
)

SELECT
    owned.* REPLACE (job_id || coalesce(strftime(make_timestamp(began_us), '@%Y-%m-%dT%H:%M:%S'), '') AS job_id)
FROM owned
LEFT JOIN began USING (job_id, submit_us)
