-- What to plan for in the hours that are left of the input's last day: the highest of their levels. Those know nothing of
-- a cluster's ceiling, so it goes no higher than the week's.
-- Grain: one row per resource.
SELECT
    resource,
    least(max(level), greatest(any_value(level_week), any_value(level_day))) AS level,
    strftime(timezone(getvariable('time_zone'), min(ds)), '%a %-d %b') AS day
FROM capacity
JOIN series_index USING (unique_id)
JOIN outlook USING (resource, group_by, group_name)
WHERE measure IN ('held', 'used') AND group_by = 'all' AND grain = trained_grain AND ds < level_from
GROUP BY resource
ORDER BY resource
