-- Each task's usage in one part (IGRU-SD, Eq. 8 and 9). A sample without a rate adds to the length
-- and stays out of that rate's mean.
-- Grain: one row per task.
WITH samples AS (
    SELECT *, end_us - at_us AS span_us FROM parsed_rows WHERE has_id AND end_us >= at_us
)

SELECT
    job_id::BIGINT AS job_id,
    task_index::INTEGER AS task_index,
    sum(span_us)::BIGINT AS length_us,
    sum(cpu_rate * span_us)::DOUBLE AS cpu_us,
    sum(span_us * (cpu_rate IS NOT NULL)::INTEGER)::BIGINT AS cpu_span_us,
    sum(canonical_memory * span_us)::DOUBLE AS memory_us,
    sum(span_us * (canonical_memory IS NOT NULL)::INTEGER)::BIGINT AS memory_span_us,
    max(end_us)::BIGINT AS last_us
FROM samples
GROUP BY job_id, task_index
ORDER BY job_id, task_index
