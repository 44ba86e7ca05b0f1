-- The plain rule's log-odds that a running task ends as a long tail, and the inputs by which a learned model moves them.
-- docs/stragglers.md gives the rule in words.
-- Grain: one row per job, cutoff and running task.
WITH records AS (
    SELECT
        moments.*, job.owner, job.name,
        coalesce(by_name.long_tails / by_name.tasks, by_owner.long_tails / by_owner.tasks, 0) AS name_share,
        coalesce(by_owner.long_tails / by_owner.tasks, 0) AS owner_share,
        by_name.usual_s
    FROM moments
    JOIN (SELECT job_id, coalesce(owner, '') AS owner, coalesce(logical_name, '') AS name FROM jobs) AS job USING (job_id)
    LEFT JOIN (SELECT * EXCLUDE (name) FROM block_rates WHERE kind = 'owner') AS by_owner USING (trained_at, block, owner)
    LEFT JOIN (FROM block_rates WHERE kind = 'name') AS by_name USING (trained_at, block, owner, name)
),

compared AS (
    SELECT
        running_tasks.*, trained_at, block, cancelled_share, name_share, owner_share, usual_s,
        (by_machine.long_tails + 1) / (by_machine.expected + 1) AS machine_ratio,
        coalesce(by_task.long_tails, 0) AS earlier_long_tails,
        coalesce(by_task.long_tails / (by_task.runs + 1), 0) AS task_share,
        greatest(running_s, 1e-3) / greatest(peers_s, 1e-3) AS ratio,
        10 * tasks_ended < tasks_started AS is_early
    FROM running_tasks
    JOIN records USING (job_id, cutoff)
    LEFT JOIN (SELECT trained_at, block, machine_id, long_tails, expected FROM block_rates WHERE kind = 'machine') AS by_machine
        USING (trained_at, block, machine_id)
    LEFT JOIN (SELECT trained_at, block, owner, name, task_index, long_tails, tasks AS runs FROM block_rates WHERE kind = 'task') AS by_task
        USING (trained_at, block, owner, name, task_index)
),

ruled AS (
    SELECT
        *,
        getvariable('labels.multiplier') AS multiplier,
        -- The ratio from which it gets there if the running tasks go on for a while, and so raise the centre too.
        9 * ln(ratio / greatest(multiplier - 0.4 * (multiplier - 1) * (1 - multiplier * tasks_running / tasks_started), 1e-3)) AS lead,
        -- Where jobs are often cancelled, tasks that still wait may never catch up.
        is_early AND coalesce(cancelled_share >= 1 / 3, false) AND 4 * tasks_started < 3 * tasks
            AND ratio * tasks / tasks_started > 1.5 * multiplier AS is_far_ahead,
        clip(CASE
            WHEN is_far_ahead THEN least(9 * ln(ratio / (1 + 0.5 * (multiplier - 1))), 0.5)
            WHEN is_early THEN least(lead, 0) - 2
            ELSE lead
        END, -5, 5) AS rule_odds
    FROM compared
)

SELECT
    * EXCLUDE (multiplier, lead),
    [
        1, rule_odds / 4, is_early::INTEGER, is_far_ahead::INTEGER, is_early::INTEGER * clip(ln(ratio), 0, 0.7), clip(ln(ratio), -1, 0),
        tasks_ended / tasks, 1 - tasks_started / tasks, (earlier_attempts > 0)::INTEGER, clip(coalesce(limit_share, 0), 0, 1),
        ln(coalesce(machine_ratio, 1)), 4 * task_share, 2 * sqrt(name_share), 2 * sqrt(owner_share),
        clip(ln(coalesce((running_s + 1) / usual_s, 1)), -1, 1)
    ]::DOUBLE[] AS inputs
FROM ruled
