-- Whether the input holds each job's whole life, and if so when its labels became known.
-- Grain: one row per job that has task events, or job events in the time that task events cover.
WITH stretches AS (
    SELECT job_id, unnest(stretches, recursive := true) FROM batch_jobs
),

covered_events AS (
    SELECT *, (at_us, part, ordinal) AS position
    FROM job_events
    SEMI JOIN stretches ON stretches.job_id = job_events.job_id AND at_us BETWEEN starts_us AND ends_us
),

by_job_events AS (
    SELECT
        job_id,
        arg_min(user_name, position) AS user_name,
        arg_min(name, position) AS name,
        arg_min(logical_name, position) AS logical_name,
        arg_min(scheduling_class, position) AS scheduling_class,
        min(at_us) FILTER (kind = 'submit' AND NOT is_before_window) AS submitted_us,
        bool_or(is_before_window) AS began_before_window,
        max(at_us) AS last_us,
        arg_max(kind = 'end', position) AS has_ended
    FROM covered_events
    GROUP BY job_id
),

by_tasks AS (
    SELECT
        job_id,
        arg_min(user_name, task_index) AS user_name,
        CASE WHEN bool_and(begins_with_submit) THEN min(first_us) END AS submitted_us,
        min(first_us) AS first_us,
        max(last_us) AS last_us,
        max(last_usage_us) FILTER (getvariable('labels.count_usage')) AS last_usage_us,
        bool_or(awaits_usage) AND getvariable('labels.count_usage') AS awaits_usage,
        bool_and(has_ended) AS has_ended
    FROM tasks
    GROUP BY job_id
),

lives AS (
    -- An input without job events goes by the tasks alone.
    SELECT
        job_id,
        coalesce(job.user_name, task.user_name) AS user_name,
        job.name,
        job.logical_name,
        job.scheduling_class,
        CASE
            WHEN NOT has_job_events THEN task.submitted_us
            WHEN NOT job.began_before_window THEN job.submitted_us
        END AS submitted_us,
        least(job.submitted_us, task.first_us) AS first_us,
        CASE
            WHEN coalesce(task.has_ended, true) AND (job.has_ended OR NOT has_job_events)
                THEN greatest(job.last_us, task.last_us)
        END AS ended_us,
        task.last_usage_us,
        task.awaits_usage
    FROM by_job_events AS job
    FULL JOIN by_tasks AS task USING (job_id)
    JOIN batch_jobs USING (job_id)
),

whole_lives AS (
    -- A life that crosses a missing part has lost events there.
    SELECT job_id, greatest(ended_us + getvariable('labels.settle_s')::BIGINT * 1000000, last_usage_us) AS labelled_us
    FROM lives
    SEMI JOIN stretches ON stretches.job_id = lives.job_id AND first_us >= starts_us AND ended_us <= ends_us
    WHERE submitted_us IS NOT NULL AND awaits_usage IS NOT true
)

SELECT
    job_id,
    user_name::VARCHAR AS user_name,
    name::VARCHAR AS name,
    logical_name::VARCHAR AS logical_name,
    scheduling_class::INTEGER AS scheduling_class,
    make_timestamptz(submitted_us) AS submitted_at,
    make_timestamptz(ended_us) AS ended_at,
    (labelled_us IS NOT NULL)::BOOLEAN AS is_complete,
    make_timestamptz(labelled_us) AS labelled_at
FROM lives
LEFT JOIN whole_lives USING (job_id)
ORDER BY job_id
