-- Each figure now and at the run before, if there was one. An alert that stood both times is no change.
-- Grain: one row per figure.
SELECT
    kind, subject, coalesce(now.status, before.status) AS status, before.status AS status_before, now.value, before.value AS value_before,
    now.is_current IS NOT NULL AS stands
FROM (SELECT *, CASE WHEN kind = 'alert' THEN status ELSE '' END AS rule FROM headlines WHERE is_current) AS now
FULL JOIN (SELECT *, CASE WHEN kind = 'alert' THEN status ELSE '' END AS rule FROM headlines WHERE NOT is_current) AS before USING (kind, subject, rule)
WHERE EXISTS (FROM headlines WHERE NOT is_current) AND (kind = 'alert') = (now.is_current IS NULL OR before.is_current IS NULL)
ORDER BY kind, subject, rule
