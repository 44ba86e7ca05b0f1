-- Which columns to add, and which rows are no requests.
SELECT format(
    'The table gives request series, but no straggler labels. Add {}, or name yours in source.columns.',
    array_to_string(lacking, ', ')
) AS message
FROM (SELECT [name FOR name IN ['job', 'start', 'end'] IF NOT has(name) AND (name = 'job' OR NOT has('run_time') AND (name = 'end' OR NOT has('wait_time')))] AS lacking)
WHERE len(lacking) > 0
UNION ALL
SELECT 'Without a column start, tasks are taken to start at their submit: load is approximate, and waits are unknown.'
WHERE EXISTS (FROM parsed_rows WHERE is_approximate)
UNION ALL
SELECT format('Rows with neither submit nor start, taken to be running when the table begins: {}.', count(*))
FROM parsed_rows
WHERE was_running
HAVING count(*) > 0
