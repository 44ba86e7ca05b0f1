-- That job's running tasks that are warned of, with the reasons.
-- Grain: one row per task.
SELECT
    coalesce(task_name, task_index::VARCHAR) AS task,
    probability, running_s, peers_s,
    strftime(timezone(getvariable('time_zone'), as_of), '%Y-%m-%d %H:%M:%S') AS as_of,
    concat_ws(
        '; ',
        CASE WHEN is_certain THEN 'certain, however long its peers run' END,
        format('has run {:.2f} times its peers'' {}', running_s / nullif(peers_s, 0), getvariable('labels.centre')),
        format('{} of {} tasks have ended and {} run', tasks_ended, tasks, tasks_running),
        CASE WHEN method = 'learned' THEN 'learned from this site''s ended jobs' END,
        CASE WHEN machine_ratio >= 2 THEN format('{} had {:.1f} times its share of long tails', machine_id, machine_ratio) END,
        CASE WHEN earlier_long_tails > 0 THEN format('earlier jobs of this name in which this task was a long tail: {}', earlier_long_tails) END,
        'earlier jobs of this name ran ' || round(usual_s)::BIGINT || ' s a task',
        printf('mean CPU so far %.3g', cpu_mean)
    ) AS why
FROM straggler_warnings
WHERE job_id = try(cast_to_type(getvariable('job'), job_id))
ORDER BY probability DESC, task_index
