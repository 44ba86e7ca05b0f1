-- Version 1 kept only each task's sums in a part of task_events. These events give the same sums, and so the same labels.
-- The attempts that began and ended in the part become one that ends as late as it can, and the others only start.
-- Grain: one row per event. Type 7 is an ending of unknown kind.
WITH parts AS (
    SELECT
        *,
        coalesce(starts, 0) - (trailing_start_us IS NOT NULL)::INTEGER AS earlier_starts,
        coalesce(trailing_start_us, last_us) AS end_us,
        end_us - coalesce(closed_us, 0) AS start_us
    FROM task_parts
),

events AS (
    SELECT job_id, task_index, part, leading_end_us AS at_us, 7 AS event_type, 0 AS step FROM parts WHERE leading_end_us IS NOT NULL
    UNION ALL
    SELECT job_id, task_index, part, start_us, 1, 1 FROM parts, range(earlier_starts)
    UNION ALL
    SELECT job_id, task_index, part, end_us, 7, 2 FROM parts WHERE closed_us IS NOT NULL OR has_ended AND leading_end_us IS DISTINCT FROM last_us
    UNION ALL
    SELECT job_id, task_index, part, trailing_start_us, 1, 3 FROM parts WHERE trailing_start_us IS NOT NULL
)

SELECT
    job_id,
    task_index,
    part,
    -- Only a SUBMIT that is the task's last event comes after those of its own microsecond.
    CASE WHEN at_us = last_us AND ends_with_submit THEN step - 4 ELSE 2000000000 + step END::INTEGER AS ordinal,
    at_us::BIGINT AS at_us,
    event_type::TINYINT AS event_type,
    NULL::DOUBLE AS cpu,
    NULL::DOUBLE AS memory,
    true AS is_approximate,
    NULL::BIGINT AS machine_id
FROM events
JOIN (SELECT job_id, task_index, last_us, NOT has_ended AND trailing_start_us IS DISTINCT FROM last_us AS ends_with_submit FROM parts)
    USING (job_id, task_index)
ORDER BY job_id, task_index, at_us, ordinal
