-- The parsed rows that count, with the columns that a format may leave out.
-- Grain: one row per attempt.
FROM parsed_rows WHERE problem IS NULL AND coalesce(submit_us <= getvariable('believed_us'), true)
UNION ALL BY NAME
SELECT
    NULL AS gpu, NULL AS cpu_used, NULL AS memory_used, NULL AS user_name, NULL AS name, NULL AS cluster,
    NULL AS closes_us, NULL AS outcome, NULL AS nodes, NULL AS limit_s, NULL AS account, NULL AS "partition", NULL AS qos,
    NULL AS eligible_us, NULL AS is_queued, NULL AS cpu_given, NULL AS memory_given, NULL AS gpu_given,
    NULL AS suspended_us, NULL AS memory_peak, NULL AS is_approximate, NULL AS cpu_installed,
    NULL AS cpu_peak, NULL AS disk_read_gib, NULL AS disk_written_gib, NULL AS machine_id,
    NULL AS is_local, NULL AS elapsed_us, NULL AS is_derived, NULL AS memory_has_unit
WHERE false
