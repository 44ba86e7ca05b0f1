-- What attempts that were suspended did not hold. The log does not say when, so their whole span shares the loss.
-- Grain: one row per such attempt, group and resource.
SELECT
    group_by, group_name, resource, held_from_us AS from_us, held_until_us AS until_us,
    billionths(amount * (1 - held_us / (held_until_us - held_from_us)))::DECIMAL(38, 0) AS loss
FROM (
    SELECT
        group_by, group_name, held_from_us, held_until_us, held_us,
        cpu_held AS cpu, memory_held AS memory, gpu_held AS gpu, nodes::DOUBLE AS nodes
    FROM grouped_spans
    WHERE held_us <> held_until_us - held_from_us
) UNPIVOT (amount FOR resource IN (cpu, memory, gpu, nodes))
ORDER BY ALL
