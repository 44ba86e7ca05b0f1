-- What is held and queued at the input's end, and how long the attempts waited that started in the recent hours.
-- Grain: one row per group and resource.
WITH now AS (
    SELECT
        group_by, group_name, queued_from_us,
        held_from_us <= input_end_us() AND (state = 'running' AND suspended_at IS NULL OR held_until_us > input_end_us()) AS is_held,
        queued_from_us <= input_end_us() AND (state = 'waiting' OR queued_until_us > input_end_us()) AS is_queued,
        CASE WHEN is_held THEN cpu_held ELSE cpu END AS cpu,
        CASE WHEN is_held THEN memory_held ELSE memory END AS memory,
        CASE WHEN is_held THEN gpu_held ELSE gpu END AS gpu,
        nodes::DOUBLE AS nodes
    FROM grouped_spans
    WHERE is_held OR is_queued
),

amounts AS (
    SELECT
        group_by, group_name, resource,
        mean_of(sum(billionths(amount)) FILTER (is_held), 1) AS held_now,
        mean_of(sum(billionths(amount)) FILTER (is_queued), 1) AS queued_now,
        (input_end_us() - min(queued_from_us) FILTER (is_queued AND amount > 0)) / 1e6 AS queued_longest_s
    FROM now UNPIVOT (amount FOR resource IN (cpu, memory, gpu, nodes))
    GROUP BY ALL
),

started AS (
    SELECT group_by, group_name, wait_us, cpu_held AS cpu, memory_held AS memory, gpu_held AS gpu, nodes::DOUBLE AS nodes
    FROM grouped_spans
    WHERE wait_us IS NOT NULL AND held_from_us >= (SELECT min(start_us) FROM recent_hours)
        AND slot_of(held_from_us) IN (SELECT unnest(range(start_us, start_us + 3600000000, getvariable('scope').slot_us)) FROM recent_hours)
),

waited AS (
    SELECT group_by, group_name, resource, sum(wait_us) / count(*) / 1e6 AS wait_mean_s, quantile_cont(wait_us, 0.95) / 1e6 AS wait_p95_s
    FROM started UNPIVOT (amount FOR resource IN (cpu, memory, gpu, nodes))
    -- Only those that need GPUs wait for them.
    WHERE amount > 0 OR resource = 'cpu'
    GROUP BY ALL
)

FROM amounts FULL JOIN waited USING (group_by, group_name, resource)
