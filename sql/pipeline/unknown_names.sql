-- Those of the variable `names` that a table's column lacks.
-- Grain: one row per name.
SELECT unnest(getvariable('names')) AS name
EXCEPT
SELECT COLUMNS(lambda name: name = getvariable('column'))::VARCHAR FROM query_table(getvariable('table'))
ORDER BY name
