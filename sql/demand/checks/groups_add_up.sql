-- Buckets in which load is negative or is not the sum of its groups'.
WITH sums AS (
    SELECT bucket_start, resource, group_by, sum(held) AS held, sum(queued) AS queued, min(least(held, queued, used)) AS lowest
    FROM query_table(getvariable('table'))
    GROUP BY ALL
)

FROM sums
WINDOW bucket AS (PARTITION BY bucket_start, resource)
QUALIFY lowest < -1e-6
    OR max(held) OVER bucket - held > 1e-9 * (held + 1) OR max(queued) OVER bucket - queued > 1e-9 * (queued + 1)
