-- The names by which a user's SQL may read a table. DuckDB gives the parse of SELECT statements only, so of any other
-- every word counts.
-- Grain: one row per name.
WITH parsed AS (
    SELECT json_serialize_sql(getvariable('sql')::VARCHAR) AS tree
)

SELECT lower(value ->> '$') AS name FROM parsed, json_tree(tree) WHERE key = 'table_name'
UNION
SELECT unnest(regexp_extract_all(lower(getvariable('sql')), '\w+'))
FROM parsed
WHERE (tree ->> '$.error') = 'true' OR contains(tree, '"TABLE_FUNCTION"')
