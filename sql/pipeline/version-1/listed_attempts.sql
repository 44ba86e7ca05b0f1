-- Version 1's `listed_runs`, which had fewer columns, and 0 for an amount that it did not know.
-- Grain: one row per attempt.
SELECT
    * REPLACE (nullif(memory, 0) AS memory, nullif(gpu, 0) AS gpu),
    NULL::VARCHAR AS outcome, NULL::INTEGER AS nodes, NULL::DOUBLE AS limit_s,
    NULL::VARCHAR AS account, NULL::VARCHAR AS "partition", NULL::VARCHAR AS qos
FROM listed_runs
ORDER BY job_id, task, ordinal
