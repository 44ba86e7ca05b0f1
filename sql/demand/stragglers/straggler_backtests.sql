-- The warnings that each cutoff would have had, beside Spark 3's and the outcome. A task that neither warned of, and
-- that was no long tail, is left out.
-- Grain: one row per cutoff and running task.
WITH listed AS (
    SELECT
        cutoff, job_id, task_index, probability, is_warned, is_certain, is_long_tail,
        coalesce(4 * tasks_ended >= 3 * tasks AND running_s > 1.5 * ended_median_s, false) AS is_warned_by_spark
    FROM judged_tasks
    JOIN task_labels USING (job_id, task_index)
    WHERE is_warned OR is_warned_by_spark OR is_long_tail
),

endings AS (
    SELECT job_id, task_index, max(ended_at) AS ended_at FROM attempts SEMI JOIN cutoffs USING (job_id) GROUP BY ALL
)

SELECT
    cutoff::TIMESTAMPTZ AS cutoff,
    job_id,
    task_index::INTEGER AS task_index,
    probability::DOUBLE AS probability,
    is_warned::BOOLEAN AS is_warned,
    is_certain::BOOLEAN AS is_certain,
    is_warned_by_spark::BOOLEAN AS is_warned_by_spark,
    is_long_tail::BOOLEAN AS is_long_tail,
    ((epoch_us(ended_at) - epoch_us(cutoff)) / 1e6)::DOUBLE AS lead_s
FROM listed
JOIN endings USING (job_id, task_index)
ORDER BY cutoff, job_id, task_index
