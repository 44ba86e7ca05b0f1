-- Whether the input holds each job's whole life, and if so when its labels became known. `job_records` is what the
-- format says of jobs as wholes. A job without a record goes by its tasks alone.
-- Grain: one row per job that has tasks, or a record with a time.
WITH by_tasks AS (
    SELECT
        job_id,
        arg_min(owner, task_index) AS owner,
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
    SELECT
        job_id,
        coalesce(record.owner, task.owner) AS owner,
        name, logical_name, scheduling_class, last_usage_us, closes_us,
        CASE WHEN record.job_id IS NULL THEN task.submitted_us ELSE record.submitted_us END AS began_us,
        CASE
            WHEN coalesce(task.has_ended, true) AND coalesce(record.has_ended, true) THEN greatest(record.last_us, task.last_us)
        END AS ended_us,
        -- A life that crosses a missing file has lost rows there.
        len([
            1 FOR stretch IN coalesce(stretches, [])
            IF stretch.starts_us <= ended_us AND stretch.ends_us >= least(began_us, task.first_us)
        ]) > 1 AS crosses_hole,
        began_us IS NOT NULL AND ended_us IS NOT NULL AND NOT crosses_hole AND awaits_usage IS NOT true AS is_complete
    FROM job_records AS record
    FULL JOIN by_tasks AS task USING (job_id)
    JOIN (SELECT job_id AS batch_id, stretches FROM batch_jobs) ON batch_id = coalesce(listed_id, job_id)
    WHERE task.job_id IS NOT NULL OR record.last_us IS NOT NULL
)

SELECT
    job_id,
    owner::VARCHAR AS owner,
    name::VARCHAR AS name,
    logical_name::VARCHAR AS logical_name,
    scheduling_class::INTEGER AS scheduling_class,
    make_timestamptz(began_us) AS submitted_at,
    make_timestamptz(ended_us) AS ended_at,
    is_complete::BOOLEAN AS is_complete,
    make_timestamptz(CASE
        WHEN is_complete THEN greatest(greatest(ended_us, closes_us) + getvariable('labels.settle_s')::BIGINT * 1000000, last_usage_us)
    END) AS labelled_at
FROM lives
ORDER BY job_id
