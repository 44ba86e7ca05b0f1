-- The tasks that ran in a part whose usage is missing.
-- Grain: one row per task.
SELECT DISTINCT job_id, task_index
FROM attempts
JOIN (SELECT job_id, unnest(unmeasured, recursive := true) FROM batch_jobs) USING (job_id)
WHERE epoch_us(started_at) < until_us AND epoch_us(coalesce(ended_at, started_at)) > from_us
