-- What its runs say of each job. It has ended when all its tasks are listed and each one's last run was its end.
-- Grain: one row per job.
WITH by_task AS (
    SELECT
        job_id,
        task_index,
        arg_min(user_name, attempt) AS user_name,
        arg_min(name, coalesce(attempt, 0)) AS name,
        min(cluster) AS first_cluster,
        max(cluster) AS last_cluster,
        min(submit_us) AS first_us,
        max(greatest(submit_us, start_us, end_us)) AS last_us,
        max(closes_us) AS closes_us,
        coalesce(arg_max_null(state, attempt) = 'ended', false) AND task_index IS NOT NULL AS has_ended
    FROM attempts
    WHERE job_id IS NOT NULL
    GROUP BY job_id, task_index
)

SELECT
    job_id::VARCHAR AS job_id,
    arg_min(user_name, coalesce(task_index, -1))::VARCHAR AS user_name,
    arg_min(name, coalesce(task_index, -1))::VARCHAR AS name,
    CASE WHEN min(first_cluster) < max(last_cluster) THEN [min(first_cluster), max(last_cluster)] END AS clusters,
    min(first_us)::BIGINT AS first_us,
    CASE WHEN bool_and(has_ended) THEN max(last_us) END::BIGINT AS ended_us,
    max(closes_us)::BIGINT AS closes_us
FROM by_task
GROUP BY job_id
ORDER BY job_id
