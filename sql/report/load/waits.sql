-- How long the jobs waited that started on each of the last days.
-- Grain: one row per resource, group and day.
WITH loads AS (
    SELECT resource || CASE WHEN group_by = 'all' THEN '' ELSE '/' || group_by || '=' || coalesce(group_name, '(none)') END AS load, group_by, coalesce(group_name, '') AS group_name, input_end
    FROM outlook
    WHERE is_picked(load)
)

SELECT load, bucket_start AS time, wait_median_s / getvariable('unit_s') AS median, wait_mean_s / getvariable('unit_s') AS mean, wait_p95_s / getvariable('unit_s') AS p95
FROM (SELECT * REPLACE (coalesce(group_name, '') AS group_name) FROM waits)
JOIN loads USING (group_by, group_name)
WHERE job_size = 'all' AND bucket_start BETWEEN input_end - to_days(CASE WHEN group_by = 'all' THEN 90 ELSE getvariable('points')::INTEGER // 8 END) AND input_end
ORDER BY load, time
