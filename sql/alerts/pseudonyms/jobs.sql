-- Who is named in a log of jobs. An account often bears its leader's name.
-- Grain: one row per kind and name.
SELECT kind, name, min(first_at) AS first_at
FROM (SELECT owner, account, min(submitted_at) AS first_at FROM attempts GROUP BY ALL UNION ALL SELECT DISTINCT owner, NULL, submitted_at FROM jobs)
UNPIVOT (name FOR kind IN (owner, account))
GROUP BY ALL
