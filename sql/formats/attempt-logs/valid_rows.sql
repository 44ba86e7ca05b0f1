-- The parsed rows that count, with the columns that a format may leave out.
-- Grain: one row per attempt.
WITH believed AS (
    FROM parsed_rows WHERE problem IS NULL AND NOT is_stray(state, submit_us, start_us, end_us)
    UNION ALL BY NAME
    SELECT
        NULL AS gpu, NULL AS cpu_used, NULL AS memory_used, NULL AS user_name, NULL AS name, NULL AS cluster,
        NULL AS closes_us, NULL AS outcome, NULL AS nodes, NULL AS limit_s, NULL AS account, NULL AS "partition", NULL AS qos,
        NULL AS eligible_us, NULL AS is_queued, NULL AS cpu_given, NULL AS memory_given, NULL AS gpu_given,
        NULL AS suspended_us, NULL AS memory_peak, NULL AS is_approximate, NULL AS cpu_installed,
        NULL AS cpu_peak, NULL AS disk_read_gib, NULL AS disk_written_gib, NULL AS machine_id,
        NULL AS is_local, NULL AS elapsed_us, NULL AS is_derived, NULL AS states_wait, NULL AS memory_has_unit
    WHERE false
),

judged AS (
    SELECT *, end_us > future_us() AND getvariable('believed_us') IS NOT NULL AND submit_us <= future_us() AS ends_in_future FROM believed
)

-- An end in the future has not happened, unless the time elapsed says when it did.
SELECT * REPLACE (
    CASE WHEN ends_in_future THEN start_us + elapsed_us ELSE end_us END AS end_us,
    CASE WHEN ends_in_future AND elapsed_us IS NULL THEN NULL ELSE duration_us END AS duration_us,
    CASE WHEN ends_in_future AND start_us + elapsed_us IS NULL AND state IS NOT NULL THEN 'open' ELSE state END AS state
)
FROM judged
