-- The SUBMIT events of one part. Those before the window are no requests, but they make a task's
-- later ones resubmissions. Amounts are decimals, so sums are the same in any order.
-- Grain: one row per SUBMIT event.
SELECT
    job_id::BIGINT AS job_id,
    task_index::INTEGER AS task_index,
    getvariable('part')::INTEGER AS part,
    ordinal::INTEGER AS ordinal,
    at_us::BIGINT AS at_us,
    is_request::BOOLEAN AS is_request,
    1::BIGINT AS submits,
    cpu_request::DECIMAL(38, 12) AS cpu,
    memory_request::DECIMAL(38, 12) AS memory,
    0::DECIMAL(38, 12) AS gpu
FROM parsed_rows
WHERE kind = 'submit' AND at_us IS NOT NULL
ORDER BY job_id, task_index, ordinal
