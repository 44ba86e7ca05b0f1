-- The members of one series' final `auto`.
-- Grain: one row per member.
SELECT model, list(weight ORDER BY step) AS weights
FROM weights
WHERE unique_id = getvariable('unique_id') AND fold = 'final'
GROUP BY model
ORDER BY model
