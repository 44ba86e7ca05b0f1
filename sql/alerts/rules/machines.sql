-- What the watchlist calls hot or silent.
SELECT finding('machine_hot', machine_id || '/' || metric, format(
    'Machine {} is expected to reach {} of its {} on {}.',
    machine_id, percent(peak), replace(metric, 'cpu', 'CPU'), coalesce(local_time(peak_at), strftime(day, '%a %-d %b %Y'))
)) AS finding
FROM machine_watchlist
WHERE status = 'hot'
UNION ALL
SELECT finding('machine_silent', machine_id, format(
    'Machine {} has not reported its {} since {}.', machine_id, replace(string_agg(metric, ' or ' ORDER BY metric), 'cpu', 'CPU'), local_time(max(last_seen_at))
), max(last_seen_at))
FROM machine_watchlist
WHERE status = 'silent'
    -- One that came and went within a day was never meant to stay.
    AND machine_id IN (
        SELECT machine_id FROM machine_usage SEMI JOIN (FROM machine_watchlist WHERE status = 'silent') USING (machine_id)
        GROUP BY machine_id HAVING max(bucket_start) >= min(bucket_start) + INTERVAL 1 DAY
    )
GROUP BY machine_id
