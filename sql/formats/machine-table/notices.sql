SELECT 'Files without a column machine_id are read as one machine each, with the file''s name.' AS message
WHERE NOT list_contains(getvariable('present'), 'machine_id')
