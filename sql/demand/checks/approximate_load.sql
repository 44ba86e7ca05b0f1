-- Where load is not exact, or not known at all.
SELECT format(
    'Load is approximate in {:,} hours from {} to {} UTC, for {}. The input, or what an older tracecast retained of it, lacks some attempts'' amounts or times there. The column is_approximate marks those hours.',
    count(DISTINCT bucket_start), min(bucket_start)::DATE, max(bucket_start)::DATE, string_agg(DISTINCT resource, ', ' ORDER BY resource)
) AS message
FROM load_hourly
WHERE is_approximate AND group_by = 'all' AND EXISTS (FROM load_hourly WHERE held IS NOT NULL)
HAVING count(*) > 0
UNION ALL
SELECT 'The input does not say from when to when its attempts ran, so what is held and wasted is unknown.'
WHERE NOT EXISTS (FROM load_hourly WHERE held IS NOT NULL)
ORDER BY message
