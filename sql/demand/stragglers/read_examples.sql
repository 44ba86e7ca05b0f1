-- Up to twelve running tasks of each moment, and whether they ended as long tails. A job weighs as the root of the
-- time that its tasks ran, so that large ones count for more and a few of them do not decide.
-- Grain: one row per example.
WITH sampled AS (
    SELECT *, count(*) OVER (PARTITION BY job_id) AS job_rows
    FROM task_inputs
    QUALIFY row_number() OVER (PARTITION BY job_id, cutoff ORDER BY hash(task_index, cutoff), task_index) <= 12
)

SELECT
    sampled.block = blocks() - 1 AS is_held_out,
    is_long_tail::INTEGER AS outcome,
    sqrt(job.tasks * duration_mean_s + 1) * tasks_running / least(tasks_running, 12) / job_rows AS weight,
    rule_odds AS "offset",
    inputs
FROM sampled
JOIN task_labels USING (job_id, task_index)
JOIN learned_jobs AS job USING (job_id)
ORDER BY job_id, cutoff, task_index
