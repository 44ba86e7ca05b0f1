-- The jobs whose stragglers requested the most CPU.
-- Grain: one row per job.
SELECT
    short(job_id) AS job, short(name) AS job_name, short(owner) AS owner, tasks::DOUBLE AS tasks,
    stragglers::DOUBLE AS stragglers, straggler_cpu_requested AS cpu
FROM jobs
WHERE stragglers > 0
ORDER BY straggler_cpu_requested DESC, job_id
LIMIT 10
