-- Which columns to add, and which rows are no requests.
SELECT format(
    'The table gives request series, but no straggler labels. Add {}, or name yours in source.columns.',
    array_to_string(lacking, ', ')
) AS message
FROM (SELECT [name FOR name IN ['job', 'start', 'end'] IF NOT list_contains(getvariable('present'), name)] AS lacking)
WHERE len(lacking) > 0
UNION ALL
SELECT 'Without a column task, files that overlap count twice. If a job has one row, name its id as both job and task in source.columns.'
WHERE list_contains(getvariable('present'), 'job') AND NOT list_contains(getvariable('present'), 'task')
UNION ALL
SELECT 'Without a column start, tasks are taken to start at their submit: load is approximate, and waits are unknown.'
WHERE EXISTS (FROM parsed_rows WHERE is_approximate)
UNION ALL
SELECT format('Rows with neither submit nor start, taken to be running when the table begins: {}.', count(*))
FROM parsed_rows
WHERE was_running
HAVING count(*) > 0
