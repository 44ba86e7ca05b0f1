-- A digest of the starts and ends in each slot. It adds up over batches, so a job may move to another without changing it.
-- Grain: one row per slot.
SELECT
    getvariable('batch')::VARCHAR AS unit,
    slot_of(at_us) AS slot_us,
    count(*)::BIGINT AS events,
    sum(digest)::DECIMAL(38, 0) AS digest
FROM (
    SELECT
        hash(group_by, group_name, cpu_held, memory_held, gpu_held, nodes, held_until_us IS NULL) AS holding,
        unnest([held_from_us, held_until_us]) AS at_us,
        unnest([hash(held_from_us, holding, wait_us, cpu), hash(held_until_us, holding)]) AS digest
    FROM grouped_spans
    WHERE held_from_us IS NOT NULL
)
WHERE at_us IS NOT NULL
GROUP BY ALL
ORDER BY slot_us
