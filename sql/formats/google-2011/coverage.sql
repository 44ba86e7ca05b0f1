-- The stretches of time that the task events cover. A missing part ends one stretch and starts the next.
-- Grain: one row per run of consecutive parts.
WITH parts AS (
    SELECT part, first_at, last_at, part - row_number() OVER (ORDER BY part) AS run
    FROM source_files
    WHERE source_table = 'task_events'
)

SELECT
    min(part)::INTEGER AS first_part,
    max(part)::INTEGER AS last_part,
    min(first_at)::TIMESTAMPTZ AS starts_at,
    max(last_at)::TIMESTAMPTZ AS ends_at
FROM parts
GROUP BY run
HAVING ends_at IS NOT NULL
ORDER BY first_part
