-- Grain: one row per machine with too many long tails.
SELECT machine_id, tasks, long_tails, expected, jobs, last_at FROM straggler_machines LIMIT 2000
