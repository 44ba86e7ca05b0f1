-- A file's lines, for formats that take them apart themselves. No text has the separator, a control character.
-- Grain: one row per line that is not empty.
SELECT row_number() OVER () AS ordinal, line
FROM read_csv(
    getvariable('path'),
    header = false, auto_detect = false, delim = chr(31), quote = '', escape = '', comment = '',
    -- Dumps that were appended to one file may end their lines differently.
    strict_mode = false,
    store_rejects = true, rejects_limit = getvariable('most_errors'), hive_partitioning = false,
    columns = {line: 'VARCHAR'}
)
WHERE line IS NOT NULL
