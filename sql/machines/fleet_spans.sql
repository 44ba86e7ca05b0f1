-- The span that each metric covers, and how closely it is sampled.
-- Grain: one row per metric that has any value.
WITH buckets AS (
    SELECT metric, epoch(bucket_start)::BIGINT AS start_s
    FROM (
        SELECT bucket_start, count(cpu) AS cpu, count(memory) AS memory, count(disk) AS disk
        FROM machine_usage
        GROUP BY bucket_start
    ) UNPIVOT (machines FOR metric IN (cpu, memory, disk))
    WHERE machines > 0 AND list_contains(getvariable('machines.metrics'), metric)
),

sampling AS (
    -- Machines need not be sampled together, so the distances are taken within each of a few.
    SELECT median(distance_s) AS sampling_s
    FROM (
        SELECT epoch(bucket_start) - lag(epoch(bucket_start)) OVER (PARTITION BY machine_id ORDER BY bucket_start) AS distance_s
        FROM machine_usage
        SEMI JOIN (FROM fleet_machines ORDER BY machine_id LIMIT 50) USING (machine_id)
    )
)

SELECT
    metric::VARCHAR AS metric,
    getvariable('machines.bucket_s')::INTEGER AS step_s,
    min(start_s)::BIGINT AS first_s,
    max(start_s)::BIGINT AS last_s,
    ((last_s - first_s) // step_s + 1)::BIGINT AS length,
    coalesce((FROM sampling), step_s)::DOUBLE AS sampling_s,
    (SELECT count(*) FROM fleet_machines)::INTEGER AS machines,
    count(*)::BIGINT AS buckets
FROM buckets
GROUP BY metric
ORDER BY metric
