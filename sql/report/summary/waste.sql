-- What the whole input held and wasted, and who holds the most.
-- Grain: one row, if anything was held.
SELECT
    sum(cpu_held_h) AS held_h,
    sum(cpu_failed_h) / held_h AS failed,
    sum(cpu_timed_out_h) / held_h AS timed_out,
    sum(cpu_evicted_h) / held_h AS evicted,
    sum(cpu_used_h) / nullif(sum(cpu_measured_h), 0) AS cpu_efficiency,
    sum(memory_used_h) / nullif(sum(memory_measured_h), 0) AS memory_efficiency,
    sum(limited_run_h) / nullif(sum(limit_h), 0) AS limit_share,
    sum(straggler_cpu_h) AS straggler_h,
    arg_max(owner, (cpu_held_h, owner)) FILTER (owner IS NOT NULL AND cpu_held_h IS NOT NULL) AS top_owner,
    max(cpu_held_h) FILTER (owner IS NOT NULL) / held_h AS top_share
FROM waste_by_owner
HAVING held_h > 0
