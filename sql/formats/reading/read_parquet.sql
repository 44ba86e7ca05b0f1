-- A Parquet file, whose fields keep their types.
-- Grain: one row per row, numbered from 0.
SELECT *, file_row_number AS rowid FROM read_parquet(getvariable('path'), hive_partitioning = false)
