-- How far what is held rises within each slot, over what was held just before. The events of one instant count
-- together, so an attempt that starts as another ends does not overlap it. Whole billionths add up exactly as doubles.
-- Grain: one row per group, resource and slot in which an attempt begins or ends.
WITH events AS (
    SELECT
        group_by, group_name, at_us, slot_of(at_us) AS slot_us,
        sign * round(cpu_held * 1e9) AS cpu, sign * round(memory_held * 1e9) AS memory,
        sign * round(gpu_held * 1e9) AS gpu, sign * 1e9 * nodes AS nodes
    FROM (
        SELECT *, held_from_us AS at_us, 1 AS sign FROM grouped_spans WHERE is_in_batch(held_from_us) AND held_until_us IS NOT NULL
        UNION ALL
        SELECT *, held_until_us, -1 FROM grouped_spans WHERE is_in_batch(held_until_us)
    )
),

levels AS (
    SELECT
        group_by, group_name, slot_us, at_us,
        sum(COLUMNS(['cpu', 'memory', 'gpu', 'nodes'])) OVER (PARTITION BY group_by, group_name, slot_us ORDER BY at_us)
    FROM events
),

rises AS (
    SELECT group_by, group_name, slot_us, min(at_us) > slot_us AS opens_unchanged, max(coalesce(COLUMNS(['cpu', 'memory', 'gpu', 'nodes']), 0))
    FROM levels
    GROUP BY group_by, group_name, slot_us
)

SELECT group_by, group_name, resource, slot_us, CASE WHEN opens_unchanged THEN greatest(rise, 0) ELSE rise END::DOUBLE AS rise
FROM rises UNPIVOT (rise FOR resource IN (cpu, memory, gpu, nodes))
ORDER BY ALL
