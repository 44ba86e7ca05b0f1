-- Which columns to add.
SELECT format(
    'The table gives request series, but no straggler labels. Add {}, or name yours in source.columns.',
    array_to_string(lacking, ', ')
) AS message
FROM (SELECT [name FOR name IN ['job', 'start', 'end'] IF NOT list_contains(getvariable('present'), name)] AS lacking)
WHERE len(lacking) > 0
UNION ALL
SELECT 'Without a column task, files that overlap count twice. If a job has one row, name its id as both job and task in source.columns.'
WHERE list_contains(getvariable('present'), 'job') AND NOT list_contains(getvariable('present'), 'task')
