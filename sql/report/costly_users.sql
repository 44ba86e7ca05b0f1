-- The users whose stragglers requested the most CPU.
-- Grain: one row per user.
SELECT
    short(owner) AS owner, jobs::DOUBLE AS jobs, labelled_tasks::DOUBLE AS tasks, stragglers::DOUBLE AS stragglers,
    straggler_cpu_requested AS cpu
FROM users
WHERE stragglers > 0 AND users.owner IS NOT NULL
ORDER BY straggler_cpu_requested DESC, users.owner
LIMIT 10
