-- Machines that a total leaves out.
SELECT format(
    'The fleet''s total of {} leaves out {} without a size, such as "{}". Add {} to machines.inventory.',
    metric, CASE WHEN count(DISTINCT machine_id) = 1 THEN '1 machine' ELSE format('{:,} machines', count(DISTINCT machine_id)) END,
    min(machine_id), CASE WHEN count(DISTINCT machine_id) = 1 THEN 'it' ELSE 'them' END
) AS message
FROM machine_days
ANTI JOIN counted_days USING (machine_id, metric)
WHERE metric <> 'disk'
GROUP BY metric
ORDER BY metric
