-- The same by account.
-- Grain: one row per account.
SELECT
    coalesce(account, '(none)') AS account, jobs, cpu_held_h, cpu_held_h / sum(cpu_held_h) OVER () AS share, nullif(gpu_held_h, 0) AS gpu_held_h,
    CASE WHEN cpu_held_h IS NULL THEN nodes_held_h END AS nodes_held_h,
    cpu_failed_h + cpu_timed_out_h + cpu_evicted_h AS lost_h, cpu_measured_h - cpu_used_h AS unused_h, cpu_efficiency, memory_efficiency,
    straggler_cpu_h
FROM waste_by_account
QUALIFY count(DISTINCT waste_by_account.account) OVER () > 1
ORDER BY cpu_held_h DESC, gpu_held_h DESC, nodes_held_h DESC, account
LIMIT 5000
