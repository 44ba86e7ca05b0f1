-- Grain: one row per user's rule that has been checked.
SELECT DISTINCT rule FROM user_findings ORDER BY rule
