-- What one file says of its machines' sizes and labels. Unless the layout vouches for it, a column whose number
-- keeps changing is a usage and no size.
-- Grain: one row per machine, property and value, for each day (UTC) that has it.
WITH distinct_rows AS (
    SELECT machine_id, cores, memory_gib, cpu_capacity, memory_capacity, labels, is_size, sampled_us // 86400000000 AS day, min(sampled_us) AS from_us, max(sampled_us) AS last_us
    FROM inventory_rows
    WHERE machine_id <> '' AND sampled_us <= future_us()
    GROUP BY ALL
),

sizes AS (
    SELECT machine_id, property, amount, min(from_us) AS from_us, max(last_us) AS last_us
    FROM distinct_rows UNPIVOT (amount FOR property IN (cores, memory_gib, cpu_capacity, memory_capacity))
    WHERE amount > 0 AND isfinite(amount)
    GROUP BY machine_id, property, amount, day, is_size
    WINDOW own AS (PARTITION BY property)
    QUALIFY is_size OR count(DISTINCT (machine_id, amount)) OVER own <= 2 * count(DISTINCT machine_id) OVER own + count(DISTINCT (machine_id, day)) OVER own / 4
),

labelled AS (
    SELECT machine_id, property, label, min(from_us) AS from_us, max(last_us) AS last_us
    FROM (SELECT *, unnest(getvariable('machines.group_by')) AS property, unnest(labels) AS label FROM distinct_rows)
    WHERE label IS NOT NULL
    GROUP BY machine_id, property, label, day
)

SELECT machine_id::VARCHAR AS machine_id, property::VARCHAR AS property, amount::DOUBLE AS amount, label::VARCHAR AS label, from_us::BIGINT AS from_us, last_us::BIGINT AS last_us
FROM (FROM sizes UNION ALL BY NAME FROM labelled)
ORDER BY ALL
