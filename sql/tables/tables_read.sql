-- The names by which some SQL may read a table. DuckDB gives the parse of SELECT statements only, so of any other,
-- and of one that names its table in a string, every word counts.
-- Grain: one row per name.
WITH parsed AS (
    SELECT json_serialize_sql(getvariable('sql')::VARCHAR) AS tree
)

SELECT lower(value ->> '$') AS name FROM parsed, json_tree(tree) WHERE key = 'table_name'
UNION
SELECT unnest(regexp_extract_all(lower(getvariable('sql')), '\w+'))
FROM parsed
WHERE (tree ->> '$.error') = 'true' OR regexp_matches(tree, '"function_name":"query(_table)?"')
