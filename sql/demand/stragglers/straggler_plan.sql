-- The models to train, with a digest of all that each reads.
-- Grain: one row per time of training.
WITH runs AS (
    SELECT job_id, bit_xor(hash(task_index, attempt, submitted_at, started_at, ended_at, duration_s, state, limit_s, machine_id, is_long_tail)) AS runs
    FROM (FROM attempts SEMI JOIN training_jobs USING (job_id))
    JOIN (SELECT job_id, task_index, is_long_tail FROM task_labels) USING (job_id, task_index)
    GROUP BY job_id
)

SELECT trained_at::VARCHAR AS trained_at, fingerprint((job_id, block, owner, logical_name, submitted_at, ended_at, runs)) AS digest
FROM training_jobs
JOIN runs USING (job_id)
JOIN jobs USING (job_id)
GROUP BY ALL
ORDER BY ALL
