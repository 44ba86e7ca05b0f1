-- JSON Lines, whose fields stay text like a CSV file's. A key inside an object is named by its path, as in `status.phase`.
CREATE VIEW file_rows AS
SELECT ordinal - 1 AS rowid, CASE WHEN json_valid(line) AND ltrim(line) LIKE '{%' THEN line END AS object
FROM lines
WHERE trim(line) <> '';

CREATE VIEW json_faults AS
SELECT rowid + 1 AS ordinal, 'the line is not one whole JSON object' AS problem FROM file_rows WHERE object IS NULL;

-- Rows of one shape have the same keys, so only each shape is taken apart.
CREATE VIEW json_fields AS
SELECT DISTINCT fullkey AS path, replace(fullkey[3:], '"', '') AS name
FROM (SELECT DISTINCT json_structure(object) AS shape FROM file_rows WHERE object IS NOT NULL), json_tree(shape)
WHERE type NOT IN ('OBJECT', 'ARRAY')
ORDER BY name, path;
