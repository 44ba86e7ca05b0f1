-- What this run found, beside what the last run on an input with another end found.
-- Grain: one row per run and figure.
WITH found AS (
    SELECT 'input' AS kind, '' AS subject, NULL::VARCHAR AS status, epoch(input_end) AS value FROM input_size
    UNION ALL
    SELECT 'utilisation', resource, status, utilisation FROM outlook WHERE group_by = 'all'
    UNION ALL
    SELECT 'load', resource, NULL, held_mean FROM outlook WHERE group_by = 'all'
    UNION ALL
    SELECT 'alert', subject, rule, NULL FROM alerts
    UNION ALL
    SELECT 'machines', 'idle', NULL, count(*) FILTER (status = 'idle') FROM machine_watchlist HAVING count(*) > 0
),

same_end AS (
    SELECT (SELECT value FROM found WHERE kind = 'input') = (SELECT value FROM earlier_headlines WHERE kind = 'input' AND is_current) AS is_same
)

SELECT *, true AS is_current FROM found
UNION ALL
SELECT earlier_headlines.* REPLACE (false AS is_current) FROM earlier_headlines, same_end WHERE is_current <> is_same
ORDER BY ALL
