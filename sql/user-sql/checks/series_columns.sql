-- Refuses to forecast a table that lacks a column of a series, or has it in another type.
WITH wanted (column_name, kind, types) AS (
    VALUES
        ('unique_id', 'a name', '.*'),
        ('ds', 'a timestamp or a date', 'DATE|TIMESTAMP.*'),
        ('y', 'a number', '.*INT|.*INTEGER|FLOAT|DOUBLE|DECIMAL.*')
)

SELECT format(
    '{} is to be forecast, so it needs the column {}, {}. It has {}.',
    getvariable('file'), wanted.column_name, kind, coalesce('it as ' || column_type, 'none')
) AS message
FROM wanted
LEFT JOIN (DESCRIBE FROM query_table(getvariable('table'))) AS found ON lower(found.column_name) = wanted.column_name
WHERE regexp_full_match(column_type, types) IS NOT true
ORDER BY wanted.column_name
