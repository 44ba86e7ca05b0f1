-- Numbers each job's tasks and each task's attempts. Tasks keep their own numbers if the whole job has such, and are
-- otherwise counted in the order of their names.
-- Grain: one row per attempt.
WITH judged AS (
    SELECT job_attempts.*, state = 'open' AND file_us <= superseded_us AS is_lost
    FROM job_attempts
    LEFT JOIN batch_jobs ON batch_jobs.job_id = listed_id
),

standing AS MATERIALIZED (
    -- One that later files should show, and do not, ends with the last that did.
    SELECT * REPLACE (
        CASE WHEN is_lost THEN file_us ELSE end_us END AS end_us,
        CASE WHEN is_lost THEN 'lost' ELSE state END AS state,
        is_lost IS true OR is_approximate AS is_approximate
    )
    FROM judged
),

tasks AS MATERIALIZED (
    SELECT job_id, task, count(*) AS attempts FROM standing WHERE task IS NOT NULL AND job_id IS NOT NULL GROUP BY ALL
),

counted AS (
    SELECT job_id, task, dense_rank() OVER (PARTITION BY job_id ORDER BY task) - 1 AS place
    FROM tasks
    SEMI JOIN (FROM tasks WHERE try_cast(task AS INTEGER)::VARCHAR IS DISTINCT FROM task) USING (job_id)
),

numbered AS (
    SELECT
        * REPLACE (
            -- A retry that repeats its task's submit time was asked for when the attempt before it ended.
            CASE WHEN lag(submit_us) OVER in_order = submit_us THEN greatest(submit_us, lag(end_us) OVER in_order)
            ELSE submit_us END AS submit_us,
            -- A job that is resized runs on, and has asked for nothing.
            CASE WHEN lag(outcome) OVER in_order = 'resized' THEN 0 ELSE submits END AS submits,
            -- Slurm dates its next row's submit at the change, and leaves it the first start.
            CASE WHEN lag(outcome) OVER in_order = 'resized' THEN greatest(start_us, submit_us) ELSE start_us END AS start_us,
            CASE WHEN lag(outcome) OVER in_order = 'resized' AND duration_us > end_us - submit_us THEN end_us - submit_us ELSE duration_us END AS duration_us,
            is_queued AND lag(outcome) OVER in_order IS DISTINCT FROM 'resized' AS is_queued
        ),
        row_number() OVER in_order AS attempt
    FROM standing
    SEMI JOIN (FROM tasks WHERE attempts > 1) USING (job_id, task)
    WINDOW in_order AS (PARTITION BY job_id, task ORDER BY submit_us, start_us, file, ordinal)
    UNION ALL
    SELECT *, CASE WHEN task IS NOT NULL AND job_id IS NOT NULL THEN 1 END
    FROM standing
    ANTI JOIN (FROM tasks WHERE attempts > 1) USING (job_id, task)
)

SELECT numbered.*, CASE WHEN attempt IS NOT NULL THEN coalesce(place, try_cast(task AS INTEGER)) END::INTEGER AS task_index
FROM numbered
LEFT JOIN counted USING (job_id, task)
