-- What the rules find now, with the time from which each has stood. An earlier alert whose rule could not be checked stays.
-- Grain: one row per rule and subject.
WITH found AS (
    SELECT unnest(finding) FROM query_table(getvariable('findings'))
),

standing AS (
    SELECT rule, subject, found.message, coalesce(since, began_at, (SELECT input_end FROM input_size)) AS since
    FROM found
    LEFT JOIN earlier_alerts USING (rule, subject)
    UNION ALL
    FROM earlier_alerts WHERE NOT list_contains(getvariable('checked'), rule)
)

SELECT rule::VARCHAR AS rule, subject::VARCHAR AS subject, message::VARCHAR AS message, since::TIMESTAMPTZ AS since
FROM standing
WHERE list_contains(getvariable('rules'), rule)
ORDER BY list_position(getvariable('rules'), rule), subject
