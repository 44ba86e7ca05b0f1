-- Keys that stand in more than one row of the stage's table.
SELECT COLUMNS(lambda name: list_contains(getvariable('key'), name)), count(*) AS copies
FROM query_table(getvariable('table'))
GROUP BY ALL
HAVING copies > 1
