-- The fleet's highest bucket of the last week, beside its machines' own peaks on that day.
-- Grain: one row per resource.
SELECT resource, any_value(unit) AS unit, max(used_peak) AS used_peak, arg_max(sum_of_peaks, (used_peak, bucket_start)) AS sum_of_peaks
FROM fleet_daily
WHERE group_by = 'all' AND bucket_start >= (SELECT max(bucket_start) FROM fleet_daily) - INTERVAL 7 DAY
GROUP BY resource
ORDER BY resource
