-- The parts of task_events whose usage is missing from an input that has some. A part may be empty, so its neighbours
-- give its time.
-- Grain: one row per such part.
SELECT
    part,
    coalesce(epoch_us(max(last_at) OVER (ORDER BY part ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING)), 0) AS from_us,
    coalesce(epoch_us(min(first_at) OVER (ORDER BY part ROWS BETWEEN 1 FOLLOWING AND UNBOUNDED FOLLOWING)), 2 ** 62)::BIGINT AS until_us
FROM source_files
WHERE source_table = 'task_events' AND EXISTS (FROM source_files WHERE source_table = 'task_usage')
QUALIFY part NOT IN (SELECT part FROM source_files WHERE source_table = 'task_usage')
