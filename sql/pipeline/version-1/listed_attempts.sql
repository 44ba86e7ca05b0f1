-- Version 1's `listed_runs`, which had fewer columns, and 0 for an amount that it did not know.
-- It kept neither what an attempt was given nor when it became eligible, so its load is approximate.
-- Grain: one row per attempt.
SELECT
    * REPLACE (nullif(memory, 0) AS memory, nullif(gpu, 0) AS gpu),
    NULL::VARCHAR AS outcome, NULL::INTEGER AS nodes, NULL::DOUBLE AS limit_s,
    NULL::VARCHAR AS account, NULL::VARCHAR AS "partition", NULL::VARCHAR AS qos,
    NULL::BIGINT AS eligible_us, true AS is_queued, NULL::BIGINT AS suspended_us,
    NULL::DOUBLE AS cpu_given, NULL::DOUBLE AS memory_given, NULL::DOUBLE AS gpu_given, NULL::DOUBLE AS memory_peak,
    true AS is_approximate, NULL::DOUBLE AS cpu_installed,
    NULL::DOUBLE AS cpu_peak, NULL::DOUBLE AS disk_read_gib, NULL::DOUBLE AS disk_written_gib, NULL::VARCHAR AS machine_id,
    NULL::BOOLEAN AS is_local, NULL::BOOLEAN AS memory_has_unit, NULL::BIGINT AS unclear_us, NULL::BIGINT AS dumped_us
FROM listed_runs
ORDER BY job_id, task, ordinal
