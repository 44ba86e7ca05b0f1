-- The trace has no calendar, so its second 0 is dated 2018-01-01 UTC, as in machine_usage.
CREATE MACRO is_trace_time(time_s) AS time_s BETWEEN 0 AND 31622400;
CREATE MACRO unix_us(time_s) AS CASE WHEN is_trace_time(time_s) THEN epoch_us(TIMESTAMP '2018-01-01') + (time_s * 1e6)::BIGINT END;

-- A job is a graph of unlike tasks, so an instance's peers are the instances of its task.
CREATE MACRO peer_group(job_name, task_name) AS job_name || '/' || task_name;

-- 100 is one core.
CREATE MACRO cores(amount) AS CASE WHEN amount BETWEEN 0 AND 1e8 THEN amount / 100 END;

-- -1 and 101 mark an invalid share of a machine's memory.
CREATE MACRO percent(amount) AS CASE WHEN amount BETWEEN 0 AND 100 THEN amount END;
