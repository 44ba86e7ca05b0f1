-- The rows of several machines must not pass for one's.
SELECT 'has no column machine_id, but most of its times repeat, as in a table of several machines. Add the column, or set source.layout to per_machine' AS message
FROM raw
WHERE NOT list_contains(getvariable('present'), 'machine_id') AND getvariable('source.layout') IS NULL AND NOT is_blank(ts)
HAVING count(*) > 1.5 * count(DISTINCT ts)
UNION ALL
SELECT 'has a column cpu_idle whose values are all at most 1. It has to be in percent'
FROM raw
WHERE list_contains(getvariable('present'), 'cpu_idle')
HAVING max(number_of(cpu_idle)) BETWEEN 0.001 AND 1
