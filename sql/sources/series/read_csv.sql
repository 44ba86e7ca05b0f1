-- A delimited file with a header. Every field stays text, so an id such as 007 keeps its zeros.
FROM read_csv(getvariable('path'), header = true, all_varchar = true, comment = '', hive_partitioning = false)
