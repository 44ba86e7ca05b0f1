-- The stored actuals. Their files come in order of preference, and the last that has a bucket gives its value.
SELECT id, metric, ds, arg_max(y, file_index) AS y
FROM read_parquet(getvariable('files.stored_actuals'), union_by_name = true, hive_partitioning = false)
GROUP BY id, metric, ds
