-- The job profile (IGRU-SD, Eq. 1 and 4), with the thresholds behind its tasks' labels.
-- Grain: one row per job.
WITH counts AS (
    SELECT
        job_id,
        count(*) AS tasks,
        count(*) FILTER (is_straggler) AS stragglers,
        count(*) FILTER (is_long_tail) AS long_tails,
        sum(is_resource_hungry::INTEGER) AS resource_hungry
    FROM task_labels
    GROUP BY job_id
),

requested AS (
    SELECT
        job_id,
        sum(submits) AS submits,
        sum(cpu) AS cpu,
        sum(memory) AS memory,
        sum(gpu) AS gpu,
        sum(cpu) FILTER (class = 'straggler') AS straggler_cpu
    FROM job_requests
    GROUP BY job_id
)

SELECT
    job_id,
    owner::VARCHAR AS owner,
    name::VARCHAR AS name,
    logical_name::VARCHAR AS logical_name,
    scheduling_class::INTEGER AS scheduling_class,
    submitted_at::TIMESTAMPTZ AS submitted_at,
    ended_at::TIMESTAMPTZ AS ended_at,
    is_complete::BOOLEAN AS is_complete,
    labelled_at::TIMESTAMPTZ AS labelled_at,
    coalesce(tasks, 0)::BIGINT AS tasks,
    CASE WHEN is_complete THEN coalesce(stragglers, 0) END::BIGINT AS stragglers,
    CASE WHEN is_complete THEN coalesce(long_tails, 0) END::BIGINT AS long_tails,
    resource_hungry::BIGINT AS resource_hungry,
    (duration_sum_us / tasks_run / 1e6)::DOUBLE AS duration_mean_s,
    (long_tail_numerator_us / long_tail_denominator / 1e6)::DOUBLE AS long_tail_threshold_s,
    (length_sum_us / tasks_with_usage / 1e6)::DOUBLE AS length_mean_s,
    cpu_mean::DOUBLE AS cpu_mean,
    memory_mean::DOUBLE AS memory_mean,
    coalesce(submits, 0)::BIGINT AS submits,
    CASE WHEN requested.submits IS NULL THEN 0 ELSE cpu END::DOUBLE AS cpu_requested,
    CASE WHEN requested.submits IS NULL THEN 0 ELSE memory END::DOUBLE AS memory_requested,
    coalesce(gpu, 0)::DOUBLE AS gpu_requested,
    coalesce(straggler_cpu, 0)::DOUBLE AS straggler_cpu_requested
FROM job_lives
LEFT JOIN job_thresholds USING (job_id)
LEFT JOIN counts USING (job_id)
LEFT JOIN requested USING (job_id)
ORDER BY job_id
