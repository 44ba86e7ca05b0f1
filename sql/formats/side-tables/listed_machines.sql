-- The inventory of `machines.inventory`, laid out as `file_inventory` is. What has no date has always held.
-- Grain: one row per machine, property and date.
WITH sizes AS (
    SELECT machine_id, property, amount, from_us
    FROM parsed_rows UNPIVOT (amount FOR property IN (cores, memory_gib, cpu_capacity, memory_capacity))
    WHERE amount > 0 AND isfinite(amount)
),

labelled AS (
    SELECT machine_id, unnest(getvariable('machines.group_by')) AS property, unnest(labels) AS label, from_us FROM parsed_rows
)

SELECT DISTINCT
    machine_id::VARCHAR AS machine_id, property::VARCHAR AS property, amount::DOUBLE AS amount, label::VARCHAR AS label,
    coalesce(from_us, 0)::BIGINT AS from_us, coalesce(from_us, 0)::BIGINT AS last_us
FROM (FROM sizes UNION ALL BY NAME FROM labelled WHERE label IS NOT NULL)
ORDER BY ALL
