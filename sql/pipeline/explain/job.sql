-- The job whose id is the variable `job`, in whatever type the ids have.
-- Grain: one row, or none.
SELECT
    owner, name, is_complete, tasks::DOUBLE AS tasks, stragglers::DOUBLE AS stragglers,
    strftime(timezone(getvariable('time_zone'), submitted_at), '%Y-%m-%d %H:%M:%S') AS submitted_at,
    strftime(timezone(getvariable('time_zone'), ended_at), '%Y-%m-%d %H:%M:%S') AS ended_at,
    strftime(timezone(getvariable('time_zone'), labelled_at), '%Y-%m-%d %H:%M:%S') AS labelled_at,
    long_tail_threshold_s, length_mean_s, cpu_mean, memory_mean
FROM jobs
WHERE job_id = try(cast_to_type(getvariable('job'), job_id)) AND job_id::VARCHAR = getvariable('job')
