-- A delimited file with a header. Every field stays text, so an id such as 007 keeps its zeros.
FROM read_csv(
    getvariable('path'),
    skip = getvariable('title_lines'), header = true, normalize_names = true, all_varchar = true, comment = '',
    hive_partitioning = false
)
