-- What the plan of load needs to know of one batch's attempts.
-- Grain: one row.
SELECT
    getvariable('batch')::VARCHAR AS batch,
    coalesce(bool_or(state IN ('waiting', 'running')), false) AS has_open,
    list(DISTINCT "partition" ORDER BY "partition") FILTER ("partition" IS NOT NULL)[:100] AS partitions
FROM attempts
