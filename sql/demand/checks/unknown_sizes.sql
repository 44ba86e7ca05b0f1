-- Sizes that fit no load, as a misspelt group's would.
SELECT DISTINCT format(
    'capacity.installed gives a size for {}{}, which nothing in the input holds or asks for.',
    resource, CASE WHEN group_by = 'all' THEN '' ELSE format(' in the {} {}', group_by, group_name) END
) AS message
FROM installed
ANTI JOIN outlook USING (resource, group_by, group_name)
WHERE source = 'setting'
ORDER BY message
