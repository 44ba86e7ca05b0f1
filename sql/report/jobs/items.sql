-- The jobs that were asked for, or else those that held most, overall and of the largest owners, and those whose
-- stragglers cost most.
-- Grain: one row per job.
WITH costs AS MATERIALIZED (
    SELECT
        job_id, min(owner) AS owner, sum(cpu_held_h) AS cpu_h, sum(gpu_held_h) AS gpu_h, sum(nodes_held_h) AS nodes_h,
        coalesce(cpu_h, gpu_h, nodes_h) AS cost, sum(straggler_cpu_h) AS straggler_cpu_h
    FROM waste_by_job
    WHERE job_id IS NOT NULL
    GROUP BY job_id
),

listed AS (
    (SELECT job_id FROM costs WHERE cost > 0 ORDER BY cost DESC, job_id LIMIT 100)
    UNION
    (SELECT job_id FROM jobs LEFT JOIN costs USING (job_id) WHERE stragglers > 0 ORDER BY straggler_cpu_h DESC, straggler_cpu_requested DESC, job_id LIMIT 100)
    UNION
    SELECT unnest(arg_max(job_id, (cost, job_id), 3)) FROM costs
    WHERE cost > 0 AND owner IN (SELECT owner FROM waste_by_owner ORDER BY cpu_held_h DESC, gpu_held_h DESC, nodes_held_h DESC, owner LIMIT 100)
    GROUP BY owner
)

SELECT
    job_id::VARCHAR AS job, name AS job_name, coalesce(jobs.owner, '(none)') AS owner, submitted_at, ended_at, is_complete, tasks, stragglers,
    cpu_h AS cpu_held_h, gpu_h AS gpu_held_h, CASE WHEN cpu_h IS NULL THEN nodes_h END AS nodes_held_h, cost, straggler_cpu_h,
    duration_mean_s, long_tail_threshold_s, length_mean_s, cpu_mean, memory_mean
FROM jobs
LEFT JOIN costs USING (job_id)
WHERE CASE WHEN len(getvariable('chosen.job')) > 0 THEN list_contains(getvariable('chosen.job'), job) ELSE job_id IN (FROM listed) END
ORDER BY coalesce(stragglers > 0, false) DESC, straggler_cpu_h DESC, cost DESC, job_id
