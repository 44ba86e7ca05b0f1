-- That job's tasks, with how each fared under each rule of labels/task_labels.sql.
-- Grain: one row per task.
WITH job AS (
    FROM jobs WHERE job_id = try(cast_to_type(getvariable('job'), job_id))
),

compared AS (
    SELECT
        task.*,
        count(duration_s) OVER () < getvariable('labels.min_peers') AS lacks_timed_peers,
        count(length_s) OVER () < getvariable('labels.min_peers') AS lacks_measured_peers,
        task.cpu_mean > job.cpu_mean * (1 + 1e-6) AS uses_much_cpu,
        getvariable('labels.count_memory') AND task.memory_mean > job.memory_mean * (1 + 1e-6) AS uses_much_memory
    FROM task_labels AS task, job
    WHERE task.job_id = try(cast_to_type(getvariable('job'), task.job_id))
)

SELECT
    coalesce(task_name, task_index::VARCHAR) AS task,
    attempts,
    duration_s,
    length_s,
    cpu_mean,
    CASE is_straggler WHEN true THEN 'straggler' WHEN false THEN 'not a straggler' ELSE 'unlabelled' END AS label,
    CASE WHEN is_straggler IS NULL THEN 'its job is incomplete' ELSE concat_ws(
        '; ',
        CASE
            WHEN is_long_tail THEN 'long tail: ran over the threshold'
            WHEN duration_s IS NULL THEN 'has no finished attempt'
            WHEN lacks_timed_peers THEN 'fewer peers ran than labels.min_peers'
            ELSE 'ran within the threshold'
        END,
        CASE
            WHEN is_resource_hungry AND NOT getvariable('is_job_current') THEN 'resource-hungry'
            WHEN is_resource_hungry THEN format('resource-hungry: {} and length over the means', CASE WHEN uses_much_cpu THEN 'CPU' ELSE 'memory' END)
            WHEN length_s IS NULL THEN 'no usage is known'
            WHEN lacks_measured_peers THEN 'fewer peers have usage than labels.min_peers'
            WHEN NOT getvariable('is_job_current') THEN 'not resource-hungry'
            WHEN uses_much_cpu OR uses_much_memory THEN 'usage over the mean, but length not'
            ELSE 'usage within the mean'
        END
    ) END AS why
FROM compared
ORDER BY is_straggler DESC, task_index
