-- The user profile (IGRU-SD, Eq. 3). Amounts are summed as decimals, which is the same in any order.
-- Grain: one row per owner; jobs without one share the row whose owner is null.
SELECT
    owner::VARCHAR AS owner,
    count(*)::BIGINT AS jobs,
    count(DISTINCT logical_name)::BIGINT AS logical_names,
    min(submitted_at)::TIMESTAMPTZ AS first_submitted_at,
    max(submitted_at)::TIMESTAMPTZ AS last_submitted_at,
    sum(tasks)::BIGINT AS tasks,
    coalesce(sum(tasks) FILTER (is_complete), 0)::BIGINT AS labelled_tasks,
    coalesce(sum(stragglers), 0)::BIGINT AS stragglers,
    sum(submits)::BIGINT AS submits,
    sum(cpu_requested::DECIMAL(38, 12))::DOUBLE AS cpu_requested,
    sum(memory_requested::DECIMAL(38, 12))::DOUBLE AS memory_requested,
    sum(gpu_requested::DECIMAL(38, 12))::DOUBLE AS gpu_requested,
    sum(straggler_cpu_requested::DECIMAL(38, 12))::DOUBLE AS straggler_cpu_requested
FROM jobs
GROUP BY owner
ORDER BY owner
