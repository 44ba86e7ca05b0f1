-- The outlook with its times as words, and the busiest groups first. Jobs share nodes, so those show only with a size.
-- Grain: one row per resource and group with any load or a size.
SELECT
    * REPLACE (
        strftime(timezone(getvariable('time_zone'), input_end), '%a %-d %b %Y, %H:%M') AS input_end,
        strftime(timezone(getvariable('time_zone'), level_from), '%a %-d %b') AS level_from,
        strftime(full_on, '%a %-d %b') || CASE WHEN full_on > input_end + INTERVAL 300 DAY THEN ' ' || year(full_on) ELSE '' END AS full_on,
        strftime(full_on_early, '%-d %b %Y') AS full_on_early,
        strftime(full_on_late, '%-d %b %Y') AS full_on_late,
        strftime(forecast_until, '%-d %b %Y') AS forecast_until,
        -- Only if missing input has pushed them back.
        CASE WHEN recent_from < input_end - to_hours(hours + 48) THEN strftime(timezone(getvariable('time_zone'), recent_from), '%a %-d %b') END AS recent_from
    )
FROM outlook
WHERE installed IS NOT NULL OR resource <> 'nodes' AND (group_by = 'all' OR greatest(held_mean, queued_mean, held_now, queued_now) > 0)
ORDER BY list_position(['cpu', 'gpu', 'memory', 'nodes'], resource), group_by <> 'all', coalesce(status IN ('full', 'filling'), false) DESC, held_mean DESC, group_by, group_name
