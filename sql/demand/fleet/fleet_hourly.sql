-- The fleet's totals. An hour in which under half of the last day's machines report is unknown.
-- Grain: one row per hour, resource and group with a reading.
SELECT
    fleet_sums.*,
    (is_complete AND 2 * machines >= max(machines) OVER (PARTITION BY resource, group_by, group_name ORDER BY bucket_start RANGE INTERVAL 1 DAY PRECEDING))::BOOLEAN AS is_complete
FROM fleet_sums
JOIN (FROM buckets WHERE grain = 'hourly') USING (bucket_start)
ORDER BY bucket_start, resource, group_by, group_name
