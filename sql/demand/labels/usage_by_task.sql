-- What each task used. Each format gives `task_usage`, with those of these columns that it has.
-- Grain: one row per task with measured use.
WITH shaped AS (
    FROM task_usage
    UNION ALL BY NAME
    SELECT NULL AS disk_io_mean, NULL AS disk_space_peak, NULL AS disk_read_gib, NULL AS disk_written_gib, NULL AS last_usage_us
    WHERE false
)

SELECT
    job_id,
    task_index::INTEGER AS task_index,
    (length_us / 1e6)::DOUBLE AS length_s,
    cpu_mean::DOUBLE AS cpu_mean,
    cpu_peak::DOUBLE AS cpu_peak,
    memory_mean::DOUBLE AS memory_mean,
    memory_peak::DOUBLE AS memory_peak,
    disk_io_mean::DOUBLE AS disk_io_mean,
    disk_space_peak::DOUBLE AS disk_space_peak,
    disk_read_gib::DOUBLE AS disk_read_gib,
    disk_written_gib::DOUBLE AS disk_written_gib,
    machine_id::VARCHAR AS machine_id,
    make_timestamptz(last_usage_us::BIGINT) AS last_sample_at
FROM shaped
WHERE job_id IS NOT NULL AND task_index IS NOT NULL
ORDER BY job_id, task_index
