-- The machines that another output folder's models know.
-- Grain: that of `trained_machines`.
FROM read_parquet(getvariable('machine_files'), hive_partitioning = false)
