SELECT format('{} is an alert''s rule, and gives no column message. Give that, and subject to tell its alerts apart.', getvariable('file')) AS message
WHERE NOT EXISTS (FROM (DESCRIBE FROM query_table(getvariable('table'))) WHERE lower(column_name) = 'message')
