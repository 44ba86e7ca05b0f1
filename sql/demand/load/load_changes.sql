-- How one batch of jobs changes what is held, queued and used. `net` is the change over a slot, and `lag` the same
-- weighted by how far into the slot each part of it came. `known` and `doubtful` count attempts in the same way.
-- Grain: one row per group, resource, measure and slot in which an attempt begins or ends.
WITH stretches AS NOT MATERIALIZED (
    SELECT
        group_by, group_name, 'held' AS measure, held_from_us AS from_us, held_until_us AS until_us, is_approximate,
        cpu_held AS cpu, memory_held AS memory, gpu_held AS gpu, nodes::DOUBLE AS nodes
    FROM grouped_spans
    WHERE held_until_us IS NOT NULL
    UNION ALL
    SELECT group_by, group_name, 'queued', queued_from_us, greatest(queued_until_us, queued_from_us), is_approximate, cpu, memory, gpu, nodes
    FROM grouped_spans
    WHERE queued_from_us IS NOT NULL AND queued_until_us IS NOT NULL
    UNION ALL
    SELECT
        group_by, group_name, 'used', held_from_us, held_until_us, false,
        cpu_used * (held_us / (held_until_us - held_from_us)), coalesce(memory_used, memory_peak) * (held_us / (held_until_us - held_from_us)), NULL, NULL
    FROM grouped_spans
    WHERE held_until_us > held_from_us AND coalesce(cpu_used, memory_used, memory_peak) IS NOT NULL
    UNION ALL
    -- An attempt that may have run, or waited, for an unknown time does so with unknown amounts.
    SELECT
        group_by, group_name, unnest([
            CASE WHEN held_until_us IS NULL AND (started_at IS NOT NULL OR state IS NULL) THEN 'held' END,
            CASE WHEN started_at IS NULL AND state IS NULL OR started_at IS NOT NULL AND queued_at IS NULL THEN 'queued' END
        ]),
        epoch_us(submitted_at), greatest(epoch_us(submitted_at) + 1, held_until_us, epoch_us(ended_at)), true, NULL, NULL, NULL, NULL
    FROM grouped_spans
    WHERE submits > 0 AND (held_until_us IS NULL OR queued_at IS NULL)
),

edges AS (
    -- Most attempts share their amounts with many others, so they are counted before those are multiplied in.
    SELECT
        * EXCLUDE (from_us, until_us, at_us, sign),
        slot_of(at_us) AS slot_us,
        sum(sign) AS attempts,
        sum(sign * (at_us - slot_of(at_us))) AS attempts_lag
    FROM (SELECT *, unnest([from_us, until_us]) AS at_us, unnest([1, -1]) AS sign FROM stretches WHERE measure IS NOT NULL)
    GROUP BY ALL
)

SELECT
    group_by, group_name, resource, measure, slot_us,
    coalesce(sum(attempts * billionths(amount)), 0)::DECIMAL(38, 0) AS net,
    coalesce(sum(attempts_lag * billionths(amount)), 0)::DECIMAL(38, 0) AS lag,
    sum(attempts * (amount IS NOT NULL)::INTEGER)::BIGINT AS known_net,
    sum(attempts_lag * (amount IS NOT NULL)::INTEGER)::BIGINT AS known_lag,
    sum(attempts * (amount IS NULL OR is_approximate)::INTEGER)::BIGINT AS doubtful_net,
    sum(attempts_lag * (amount IS NULL OR is_approximate)::INTEGER)::BIGINT AS doubtful_lag,
    max(amount)::DOUBLE AS largest
FROM edges UNPIVOT INCLUDE NULLS (amount FOR resource IN (cpu, memory, gpu, nodes))
WHERE measure <> 'used' OR amount IS NOT NULL
GROUP BY ALL
ORDER BY ALL
