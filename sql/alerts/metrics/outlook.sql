-- The whole cluster and its fullest groups, 40 rows of the outlook at most. What is unknown has no sample.
-- Grain: one row per sample.
WITH shown AS (
    FROM outlook ORDER BY group_by <> 'all', utilisation DESC, held_mean DESC, resource, group_by, group_name LIMIT 40
)

SELECT name, to_json({resource: resource, group_by: group_by, group_name: coalesce(group_name, '(none)')})::VARCHAR AS labels, value
FROM (
    SELECT
        resource, group_by, group_name,
        installed AS resource_installed, held_mean AS resource_held, queued_now AS resource_queued,
        level_day AS resource_level_day, level_week AS resource_level_week, utilisation AS resource_utilisation_ratio,
        (status = 'full')::DOUBLE AS resource_full,
        epoch(timezone(getvariable('time_zone'), full_on::TIMESTAMP)) AS resource_full_timestamp_seconds,
        wait_p95_s AS wait_p95_seconds
    FROM shown
) UNPIVOT (value FOR name IN (COLUMNS(* EXCLUDE (resource, group_by, group_name))))
ORDER BY ALL
