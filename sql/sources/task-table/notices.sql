-- Which columns to add for labels.
SELECT format(
    'The table gives request series, but no straggler labels. Add {}, or name yours in source.columns.',
    array_to_string(lacking, ', ')
) AS message
FROM (SELECT [name FOR name IN ['job', 'start', 'end'] IF NOT list_contains(getvariable('present'), name)] AS lacking)
WHERE len(lacking) > 0
