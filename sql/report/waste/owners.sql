-- Who held how much in the whole input, and what came of it.
-- Grain: one row per owner.
SELECT
    coalesce(owner, '(none)') AS owner, jobs, cpu_held_h, cpu_held_h / sum(cpu_held_h) OVER () AS share, nullif(gpu_held_h, 0) AS gpu_held_h,
    CASE WHEN cpu_held_h IS NULL THEN nodes_held_h END AS nodes_held_h,
    cpu_failed_h + cpu_timed_out_h + cpu_evicted_h AS lost_h, cpu_measured_h - cpu_used_h AS unused_h, cpu_efficiency, memory_efficiency,
    straggler_cpu_h
FROM waste_by_owner
QUALIFY count(waste_by_owner.owner) OVER () > 0
ORDER BY cpu_held_h DESC, gpu_held_h DESC, nodes_held_h DESC, owner
LIMIT 5000
