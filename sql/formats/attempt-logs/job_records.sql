-- What its rows say of each job as a whole. One whose tasks are not all listed has not ended.
-- Grain: one row per job.
SELECT
    job_id::VARCHAR AS job_id,
    any_value(listed_id)::VARCHAR AS listed_id,
    NULL::VARCHAR AS owner,
    arg_min(name, (coalesce(task_index, -1), coalesce(attempt, 0)))::VARCHAR AS name,
    arg_min(name, (coalesce(task_index, -1), coalesce(attempt, 0)))::VARCHAR AS logical_name,
    NULL::INTEGER AS scheduling_class,
    CASE WHEN count(submit_us) = count(*) THEN min(submit_us) END::BIGINT AS submitted_us,
    max(greatest(submit_us, start_us, end_us))::BIGINT AS last_us,
    bool_and(task_index IS NOT NULL OR outcome IS NOT NULL)::BOOLEAN AS has_ended,
    max(closes_us)::BIGINT AS closes_us,
    min(cluster)::VARCHAR AS first_cluster,
    max(cluster)::VARCHAR AS last_cluster
FROM numbered_attempts
WHERE job_id IS NOT NULL
GROUP BY job_id
ORDER BY job_id
