-- A Parquet file, whose fields become text so that both kinds of file are parsed alike.
SELECT COLUMNS(*)::VARCHAR FROM read_parquet(getvariable('path'), hive_partitioning = false)
