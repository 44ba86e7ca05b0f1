-- Each machine's place on the watchlist, and its size.
-- Grain: one row per machine and metric.
SELECT
    machine_id AS machine, metric, replace(status, '_', ' ') AS status, peak, peak_upper, peak_at,
    CASE WHEN status = 'silent' THEN last_seen_at END AS last_seen_at,
    replace(advice, '_', ' ') AS advice, size, needed, freed, CASE WHEN needed IS NOT NULL THEN unit END AS unit, money_freed, short_share
FROM machine_sizing
FULL JOIN machine_watchlist USING (machine_id, metric)
WHERE is_picked(machine_id)
ORDER BY machine, metric
