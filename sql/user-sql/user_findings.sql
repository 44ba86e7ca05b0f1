-- The alerts that a user's rule raises. A row without a subject says that the rule was checked.
-- Grain: one row per rule and subject.
WITH shaped AS (
    FROM query_table(getvariable('table')) UNION ALL BY NAME SELECT NULL AS subject WHERE false
)

SELECT
    getvariable('table')::VARCHAR AS rule,
    coalesce(subject::VARCHAR, 'all') AS subject,
    coalesce(array_to_string(list_sort(list(DISTINCT message::VARCHAR) FILTER (message IS NOT NULL))[:5], ' '), rule) AS message
FROM shaped
GROUP BY 2
UNION ALL
SELECT getvariable('table'), NULL, NULL
ORDER BY ALL
