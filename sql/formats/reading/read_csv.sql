-- A delimited file. Every field stays text, so an id such as 007 keeps its zeros.
-- Grain: one row per row with as many fields as the header. The others go to `reject_errors`.
FROM read_csv(
    getvariable('path'),
    auto_detect = false, header = getvariable('has_header'), skip = getvariable('title_lines'), columns = getvariable('columns'),
    delim = getvariable('separator'), quote = getvariable('quote'), escape = getvariable('quote'), comment = '',
    store_rejects = true, rejects_limit = getvariable('most_errors'), hive_partitioning = false
)
