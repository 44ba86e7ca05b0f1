-- Each task's usage, joined up from the parts, and whether it ran in a part whose usage is missing.
-- Grain: one row per task with either.
WITH measured AS (
    SELECT
        job_id,
        task_index,
        sum(length_us) AS length_us,
        -- As decimals, parts add up the same in any order.
        sum(cpu_us::DECIMAL(38, 12)) / nullif(sum(cpu_span_us), 0) AS cpu_mean,
        sum(memory_us::DECIMAL(38, 12)) / nullif(sum(memory_span_us), 0) AS memory_mean,
        max(last_us) AS last_usage_us
    FROM usage_parts
    SEMI JOIN batch_jobs USING (job_id)
    GROUP BY job_id, task_index
),

waiting AS (
    SELECT DISTINCT job_id, task_index, true AS awaits_usage
    FROM attempts
    JOIN (SELECT job_id, unnest(unmeasured, recursive := true) FROM batch_jobs) USING (job_id)
    WHERE epoch_us(started_at) < until_us AND epoch_us(coalesce(ended_at, started_at)) > from_us
)

FROM measured FULL JOIN waiting USING (job_id, task_index)
