-- The batch's rows of a table that an earlier run published, from the Parquet `files`.
FROM read_parquet(getvariable('files'), hive_partitioning = false) SEMI JOIN batch_series USING (unique_id) ORDER BY ALL
