-- A job's worst stragglers and a sample of its other tasks, with its thresholds.
-- Grain: one row per job and task that ran.
SELECT
    job_id::VARCHAR AS job, task_index, duration_s, length_s, task.cpu_mean,
    CASE
        WHEN is_long_tail AND is_resource_hungry THEN 'both'
        WHEN is_long_tail THEN 'long tail'
        WHEN is_straggler THEN 'resource-hungry'
        WHEN NOT is_straggler THEN 'no straggler'
        ELSE 'unlabelled'
    END AS label,
    long_tail_threshold_s, length_mean_s, jobs.cpu_mean AS cpu_threshold
FROM task_labels AS task
JOIN jobs USING (job_id)
WHERE is_picked(job) AND duration_s IS NOT NULL AND tasks > 1
QUALIFY row_number() OVER (
    PARTITION BY job_id, is_straggler ORDER BY CASE WHEN is_straggler THEN duration_s END DESC, hash(task_index), task_index
) <= getvariable('points')
ORDER BY job_id, task_index
