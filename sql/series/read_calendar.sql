-- Where each position of `grain` falls in the local week.
-- Grain: one row per position.
SELECT hour_of_week::DOUBLE AS hour_of_week
FROM timeline
WHERE grain = getvariable('grain')
ORDER BY position
