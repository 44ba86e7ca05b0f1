-- The tasks of the costliest job that is small enough to draw, or the first thousand of the costliest, with its thresholds.
-- Grain: one row per task that ran.
WITH example AS (
    FROM jobs WHERE stragglers > 0 ORDER BY tasks > 1000, straggler_cpu_requested DESC, job_id LIMIT 1
)

SELECT
    short(job_id) AS job,
    task_index AS task,
    duration_s,
    length_s,
    task.cpu_mean,
    CASE WHEN is_long_tail THEN 'long tail' WHEN is_straggler THEN 'resource-hungry' ELSE 'not a straggler' END AS label,
    long_tail_threshold_s,
    length_mean_s,
    example.cpu_mean AS cpu_threshold
FROM task_labels AS task
JOIN example USING (job_id)
WHERE duration_s IS NOT NULL
ORDER BY task_index
LIMIT 1000
