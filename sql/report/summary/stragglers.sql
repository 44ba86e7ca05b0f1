-- The straggler share, for the summary that ends a run.
-- Grain: one row.
SELECT
    coalesce(sum(tasks), 0)::DOUBLE AS tasks,
    coalesce(sum(tasks) FILTER (is_complete), 0)::DOUBLE AS labelled,
    coalesce(sum(stragglers), 0)::DOUBLE AS stragglers,
    coalesce(sum(long_tails), 0)::DOUBLE AS long_tails,
    sum(resource_hungry)::DOUBLE AS resource_hungry,
    coalesce(sum(straggler_cpu_requested) / nullif(sum(cpu_requested), 0), 0)::DOUBLE AS cpu_share
FROM jobs
