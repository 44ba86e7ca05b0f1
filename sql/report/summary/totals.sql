-- The fleet's highest bucket since the outlook's recent hours began, beside its machines' own peaks on that day.
-- Grain: one row per resource.
SELECT resource, any_value(unit) AS unit, max(used_peak) AS used_peak, arg_max(sum_of_peaks, (used_peak, bucket_start)) AS sum_of_peaks
FROM fleet_daily
WHERE group_by = 'all' AND coalesce(bucket_start > (SELECT min(recent_from) FROM outlook) - INTERVAL 1 DAY, true)
GROUP BY resource
ORDER BY resource
