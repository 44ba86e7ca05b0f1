-- The whole cluster's resources, and then the groups' by how tight and how busy they are. Jobs share nodes, so those
-- show only with a size.
-- Grain: one row per resource and group.
SELECT
    resource || CASE WHEN group_by = 'all' THEN '' ELSE '/' || group_by || '=' || coalesce(group_name, '(none)') END AS load,
    resource, group_by, coalesce(group_name, '(none)') AS group_name,
    status, full_on, installed, utilisation, held_mean, queued_mean, wait_p95_s, level_day
FROM outlook
WHERE resource <> 'nodes' OR installed IS NOT NULL OR NOT EXISTS (FROM outlook WHERE resource <> 'nodes')
ORDER BY group_by <> 'all', list_position(['cpu', 'gpu', 'memory', 'nodes'], resource), coalesce(status IN ('full', 'filling'), false) DESC, held_mean DESC, load
LIMIT 3000
