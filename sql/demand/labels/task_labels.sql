-- Both of IGRU-SD's straggler rules. Only the tasks of complete jobs get labels.
-- Grain: one row per task.
WITH comparisons AS (
    SELECT
        task.*,
        life.is_complete,
        life.labelled_at,
        job.tasks_run >= getvariable('labels.min_peers')
            AND task.duration_us::HUGEINT * job.long_tail_denominator > job.long_tail_numerator_us::HUGEINT
            AS runs_long,
        job.tasks_with_usage >= getvariable('labels.min_peers')
            AND task.length_us::HUGEINT * job.tasks_with_usage > job.length_sum_us::HUGEINT AS uses_long,
        -- The margin keeps equal rates from lying above their own rounded mean.
        task.cpu_mean > job.cpu_mean * (1 + 1e-6)
            OR getvariable('labels.count_memory') AND task.memory_mean > job.memory_mean * (1 + 1e-6) AS uses_much
    FROM compared_tasks AS task
    JOIN job_lives AS life USING (job_id)
    LEFT JOIN job_thresholds AS job USING (job_id)
),

rules AS (
    SELECT
        *,
        -- Eq. 32.
        CASE WHEN is_complete THEN coalesce(runs_long, false) END AS is_long_tail,
        -- Eq. 31.
        CASE WHEN is_complete AND length_us IS NOT NULL THEN coalesce(uses_much AND uses_long, false) END
            AS is_resource_hungry
    FROM comparisons
)

SELECT
    job_id,
    task_index::INTEGER AS task_index,
    (duration_us / 1e6)::DOUBLE AS duration_s,
    (length_us / 1e6)::DOUBLE AS length_s,
    cpu_mean::DOUBLE AS cpu_mean,
    is_long_tail::BOOLEAN AS is_long_tail,
    is_resource_hungry::BOOLEAN AS is_resource_hungry,
    (is_long_tail OR coalesce(is_resource_hungry, false))::BOOLEAN AS is_straggler,
    labelled_at::TIMESTAMPTZ AS labelled_at,
    memory_mean::DOUBLE AS memory_mean,
    attempts::INTEGER AS attempts,
    priority::INTEGER AS priority,
    task_name::VARCHAR AS task_name
FROM rules
ORDER BY job_id, task_index
