-- The rows of the files that may replace a retained one. Those of its own name do so over their span, and one of
-- another name only if it holds all that the retained one does.
SELECT
    * EXCLUDE (filename),
    parse_filename(parse_dirpath(filename)) AS entry,
    list_contains(getvariable('same_name'), entry) AS has_same_name
FROM read_parquet(getvariable('files.later'), filename = true, union_by_name = true, hive_partitioning = false)
