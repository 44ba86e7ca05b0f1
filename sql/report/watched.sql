-- The first machines of each list.
-- Grain: one row per machine and metric, of up to ten for each status.
SELECT
    status, short(machine_id) AS machine, metric, strftime(wall(peak_at), '%a %H:%M') AS peak_at,
    strftime(wall(last_seen_at), '%a %-d %b, %H:%M') AS last_seen_at, peak, peak_upper,
    (count(DISTINCT machine_id) OVER (PARTITION BY status))::INTEGER AS machines
FROM machine_watchlist
QUALIFY row_number() OVER (
    PARTITION BY status ORDER BY CASE status WHEN 'idle' THEN peak_upper ELSE -peak END, machine_id, metric
) <= 10
ORDER BY status, CASE status WHEN 'idle' THEN peak_upper ELSE -peak END, machine_id, metric
