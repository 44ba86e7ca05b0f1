-- Grain: one row per running task that is warned of.
SELECT job_id::VARCHAR AS job, task_index, owner, probability, running_s, peers_s, machine_id FROM straggler_warnings LIMIT 2000
