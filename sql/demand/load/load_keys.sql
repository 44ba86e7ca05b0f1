-- What load is kept for: every group, with each resource that some attempt holds or asks for.
-- Grain: one row per group and resource.
WITH resources AS (
    SELECT
        resource,
        count(largest) FILTER (measure IN ('held', 'used')) > 0 OR count(*) FILTER (measure IN ('held', 'used')) = 0 AS knows_held,
        count(largest) FILTER (measure = 'queued') > 0 AS knows_queued
    FROM load_changes
    WHERE group_by = 'all' AND measure <> 'used'
    GROUP BY resource
    HAVING max(largest) > 0
)

FROM (SELECT DISTINCT group_by, group_name FROM load_changes), resources
ORDER BY ALL
