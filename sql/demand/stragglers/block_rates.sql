-- How often tasks were long tails in the blocks before each one: by machine, owner, name, and task of that name.
-- `expected` is how many there would have been, had each job's fallen on its tasks at random.
-- Grain: one row per block, kind and value.
WITH ended AS (
    SELECT
        trained_at, block, job_id, task_index, machine_id, is_long_tail,
        coalesce(owner, '') AS owner, coalesce(logical_name, '') AS name, tasks, duration_mean_s, long_tails / tasks AS share
    FROM learned_jobs
    JOIN task_labels USING (job_id)
    JOIN (
        SELECT job_id, task_index, arg_max(machine_id, (duration_s, attempt)) AS machine_id
        FROM attempts
        SEMI JOIN learned_jobs USING (job_id)
        GROUP BY job_id, task_index
    ) USING (job_id, task_index)
)

SELECT
    trained_at,
    later.block::INTEGER AS block,
    CASE WHEN grouping(machine_id) = 0 THEN 'machine' WHEN grouping(task_index) = 0 THEN 'task' WHEN grouping(name) = 0 THEN 'name' ELSE 'owner' END AS kind,
    machine_id, owner, name, task_index,
    count(*)::INTEGER AS tasks,
    count(*) FILTER (is_long_tail)::INTEGER AS long_tails,
    sum(share::DECIMAL(18, 9))::DOUBLE AS expected,
    exp(avg(ln(duration_mean_s + 1)::DECIMAL(18, 9))) AS usual_s
FROM ended
JOIN range(1, blocks() + 1) AS later (block) ON later.block > ended.block
GROUP BY trained_at, later.block, GROUPING SETS ((machine_id), (owner), (owner, name), (owner, name, task_index))
HAVING kind <> 'task' OR bool_or(is_long_tail)
