-- The attempts that run or wait when some bucket ends, for the models that start from that state. Times are in
-- eighths of a bucket since 1970, rounded up, and null for what has not happened.
-- Grain: one row per group, resource, state and set of those times.
WITH placed AS (
    SELECT
        group_by, group_name, cpu, memory, gpu, nodes, cpu_held, memory_held, gpu_held,
        getvariable('scope').step_us / 8 AS eighth_us,
        ceil((queued_from_us - getvariable('scope').phase_us) / eighth_us)::BIGINT AS queued,
        ceil((held_from_us - getvariable('scope').phase_us) / eighth_us)::BIGINT AS started,
        CASE WHEN state IS NULL OR state NOT IN ('waiting', 'running') OR suspended_at IS NOT NULL THEN
            ceil((coalesce(held_until_us, held_from_us, queued_until_us, queued_from_us) - getvariable('scope').phase_us) / eighth_us)
        END::BIGINT AS ended,
        CASE WHEN limit_s < 1e9 THEN ceil(limit_s * 1e6 / eighth_us) END::BIGINT AS time_limit
    FROM grouped_spans
    -- How an attempt will end is not known at a cutoff.
    WHERE group_by <> 'state' AND getvariable('load.forecast')
),

states AS (
    SELECT
        group_by, group_name, true AS is_running, started AS since, time_limit, started, ended,
        cpu_held AS cpu, memory_held AS memory, gpu_held AS gpu, nodes::DOUBLE AS nodes
    FROM placed
    WHERE started IS NOT NULL AND coalesce(ceil(started / 8) < ceil(ended / 8), true)
    UNION ALL
    SELECT group_by, group_name, false, queued, time_limit, started, ended, cpu, memory, gpu, nodes
    FROM placed
    WHERE queued IS NOT NULL AND coalesce(ceil(queued / 8) < ceil(coalesce(started, ended) / 8), true)
)

SELECT
    group_by, group_name, resource, is_running, since, time_limit, started, ended,
    -- Whole multiples of a power of two add up exactly.
    sum(round(amount * 2 ** 16) / 2 ** 16)::DOUBLE AS amount
FROM states UNPIVOT (amount FOR resource IN (cpu, memory, gpu, nodes))
WHERE amount > 0
GROUP BY ALL
ORDER BY ALL
