-- Parses a piece of batch_instance. Grain: one row per line.
SELECT
    row_number() OVER () AS ordinal,
    CASE WHEN instance_name IS NOT NULL THEN peer_group(job_name, task_name) END AS job_id,
    regexp_replace(instance_name, '^ins_', '') AS task,
    coalesce(try_cast(attempt AS INTEGER), 1) AS attempt,
    MAP {'Terminated': 'completed', 'Failed': 'failed', 'Cancelled': 'cancelled', 'Interrupted': 'evicted'}[status] AS outcome,
    outcome IS NOT NULL AS has_ended,
    -- An instance that never got a machine has zeros for times.
    CASE WHEN start_s > 0 OR end_s > 0 OR status IN ('Running', 'Terminated') THEN unix_us(start_s) END AS start_us,
    CASE WHEN has_ended THEN unix_us(end_s) END AS end_us,
    cores(cpu_mean) AS cpu_used,
    percent(memory_mean) AS memory_used,
    cores(try_cast(cpu_max AS DOUBLE)) AS cpu_peak,
    percent(try_cast(memory_max AS DOUBLE)) AS memory_peak,
    machine AS machine_id,
    CASE
        WHEN NOT is_trace_time(start_s) THEN 'the start time is not within a year of the trace''s start'
        WHEN NOT is_trace_time(end_s) THEN 'the end time is not within a year of the trace''s start'
    END AS problem
FROM read_csv(
    getvariable('path'),
    header = false, auto_detect = false, delim = ',', quote = '', escape = '',
    store_rejects = true, rejects_limit = getvariable('most_errors'), buffer_size = 4194304,
    columns = {
        instance_name: 'VARCHAR', task_name: 'VARCHAR', job_name: 'VARCHAR', task_type: 'VARCHAR', status: 'VARCHAR',
        start_s: 'DOUBLE', end_s: 'DOUBLE', machine: 'VARCHAR', attempt: 'DOUBLE', attempts: 'VARCHAR',
        cpu_mean: 'DOUBLE', cpu_max: 'VARCHAR', memory_mean: 'DOUBLE', memory_max: 'VARCHAR'
    }
)
