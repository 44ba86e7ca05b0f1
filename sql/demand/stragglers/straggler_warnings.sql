-- The tasks that run at the input's end and are expected to end as long tails, the likeliest first.
-- Grain: one row per task.
SELECT
    job_id,
    task_index::INTEGER AS task_index,
    probability::DOUBLE AS probability,
    is_certain::BOOLEAN AS is_certain,
    cutoff::TIMESTAMPTZ AS as_of,
    running_s::DOUBLE AS running_s,
    peers_s::DOUBLE AS peers_s,
    ended_median_s::DOUBLE AS ended_median_s,
    judged.tasks::INTEGER AS tasks,
    tasks_ended::INTEGER AS tasks_ended,
    tasks_running::INTEGER AS tasks_running,
    owner::VARCHAR AS owner,
    task_name::VARCHAR AS task_name,
    machine_id::VARCHAR AS machine_id,
    machine_ratio::DOUBLE AS machine_ratio,
    earlier_long_tails::INTEGER AS earlier_long_tails,
    (usual_s - 1)::DOUBLE AS usual_s,
    task.cpu_mean::DOUBLE AS cpu_mean,
    method::VARCHAR AS method
FROM (FROM judged_tasks WHERE is_warned) AS judged
JOIN task_labels AS task USING (job_id, task_index)
JOIN jobs USING (job_id)
ORDER BY probability DESC, running_s DESC, job_id, task_index
