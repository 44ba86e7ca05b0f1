-- The running tasks that are warned of, and the job with most of them.
-- Grain: one row, if there are any.
SELECT sum(tasks)::INTEGER AS tasks, sum(certain)::INTEGER AS certain, count(*)::INTEGER AS jobs, arg_max(job_id, (tasks, job_id))::VARCHAR AS job
FROM (SELECT job_id, count(*) AS tasks, count(*) FILTER (is_certain) AS certain FROM straggler_warnings GROUP BY job_id)
HAVING count(*) > 0
