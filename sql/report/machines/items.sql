-- The machines that were asked for, or else all, the hottest first.
-- Grain: one row per machine.
SELECT machine_id AS machine
FROM (SELECT DISTINCT machine_id FROM machine_usage)
LEFT JOIN (SELECT machine_id, max(peak) AS peak FROM machine_watchlist GROUP BY ALL) USING (machine_id)
WHERE len(getvariable('chosen.machine')) = 0 OR list_contains(getvariable('chosen.machine'), machine_id)
ORDER BY peak DESC, machine_id
