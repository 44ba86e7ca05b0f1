-- The names by which some texts of SQL may read a table. DuckDB gives the parse of SELECT statements only, so of any
-- other, and of one that names its table in a string, every word counts.
-- Grain: one row per name.
SELECT DISTINCT lower(unnest(CASE
    WHEN regexp_matches(tree, '^\{"error":true|"function_name":"query(_table)?"') THEN regexp_extract_all(text, '\w+')
    ELSE regexp_extract_all(tree, '"table_name":"(\w+)"', 1)
END)) AS name
FROM (SELECT text, json_serialize_sql(text)::VARCHAR AS tree FROM unnest(getvariable('texts')) AS texts (text))
