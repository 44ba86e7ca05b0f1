-- Parses a piece of batch_task. The trace has no submit times, so all of a task's instances are requested at its start.
-- Grain: one row per line.
SELECT
    row_number() OVER () AS ordinal,
    peer_group(job_name, task_name) AS job_id,
    NULL AS task,
    unix_us(start_s) AS submit_us,
    NULL::BIGINT AS start_us,
    unix_us(nullif(end_s, 0)) AS end_us,
    CASE WHEN end_s < start_s AND (end_s > 0 OR status = 'Terminated') THEN -1 END AS duration_us,
    NULL AS state,
    CASE WHEN instances BETWEEN 0 AND 1e8 THEN instances ELSE 0 END AS submits,
    cores(plan_cpu) AS cpu,
    percent(plan_memory) AS memory,
    task_name AS name,
    CASE
        WHEN start_s IS NULL THEN 'the start time is empty'
        WHEN NOT is_trace_time(start_s) THEN 'the start time is not within a year of the trace''s start'
        WHEN NOT is_trace_time(end_s) THEN 'the end time is not within a year of the trace''s start'
        WHEN instances NOT BETWEEN 0 AND 1e8 OR instances <> floor(instances) THEN 'the number of instances is not a count'
    END AS problem
FROM read_csv(
    getvariable('path'),
    header = false, auto_detect = false, delim = ',', quote = '', escape = '',
    store_rejects = true, rejects_limit = getvariable('most_errors'), buffer_size = 4194304,
    columns = {
        task_name: 'VARCHAR', instances: 'DOUBLE', job_name: 'VARCHAR', task_type: 'VARCHAR', status: 'VARCHAR',
        start_s: 'DOUBLE', end_s: 'DOUBLE', plan_cpu: 'DOUBLE', plan_memory: 'DOUBLE'
    }
)
