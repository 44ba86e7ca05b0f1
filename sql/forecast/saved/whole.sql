-- A table that an earlier run published, from the Parquet `files`.
FROM read_parquet(getvariable('files'), hive_partitioning = false)
