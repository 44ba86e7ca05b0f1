-- Parses Alibaba's machine_usage and sums it as it is read, since the whole table has 247 million rows.
-- -1 and 101 mark an invalid percentage. The trace has no calendar, so its second 0 is dated 2018-01-01 UTC.
-- Grain: one row per machine and bucket, and one per line with a problem.
WITH samples AS (
    SELECT
        row_number() OVER () AS ordinal,
        machine_id,
        time_s,
        nullif(nullif(cpu_percent, -1), 101) AS cpu,
        nullif(nullif(memory_percent, -1), 101) AS memory,
        nullif(nullif(disk_io_percent, -1), 101) AS disk,
        CASE
            WHEN machine_id IS NULL THEN 'the machine is empty'
            WHEN time_s IS NULL THEN 'the time is empty'
            WHEN time_s NOT BETWEEN 0 AND 31622400 THEN 'the time is not within a year of the trace''s start'
            WHEN cpu NOT BETWEEN 0 AND 100 THEN 'the CPU percentage is not between 0 and 100, -1 or 101'
            WHEN memory NOT BETWEEN 0 AND 100 THEN 'the memory percentage is not between 0 and 100, -1 or 101'
            WHEN disk NOT BETWEEN 0 AND 100 THEN 'the disk percentage is not between 0 and 100, -1 or 101'
        END AS problem,
        epoch(TIMESTAMP '2018-01-01')::BIGINT AS origin_s,
        getvariable('machines.bucket_s')::BIGINT AS bucket_s
    FROM read_csv(
        getvariable('path'),
        header = false, auto_detect = false, delim = ',', quote = '', escape = '',
        store_rejects = true, rejects_limit = getvariable('most_errors'), buffer_size = 4194304,
        columns = {
            machine_id: 'VARCHAR', time_s: 'DOUBLE', cpu_percent: 'DOUBLE', memory_percent: 'DOUBLE',
            memory_bandwidth: 'DOUBLE', cache_misses: 'DOUBLE', net_in: 'DOUBLE', net_out: 'DOUBLE',
            disk_io_percent: 'DOUBLE'
        }
    )
)

SELECT
    machine_id,
    CASE WHEN problem IS NULL THEN (origin_s + floor(time_s)::BIGINT) // bucket_s * bucket_s * 1000000 END AS bucket_us,
    problem,
    CASE WHEN problem IS NOT NULL THEN samples.ordinal END AS ordinal,
    count(*) AS lines,
    sum(cpu) AS cpu_sum,
    count(cpu) AS cpu_weight,
    sum(memory) AS memory_sum,
    count(memory) AS memory_weight,
    sum(disk) AS disk_sum,
    count(disk) AS disk_weight
FROM samples
GROUP BY ALL
