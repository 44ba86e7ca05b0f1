-- What one part says about each task, in a form that joins up with the parts before and after it.
-- Grain: one row per task.
WITH events AS (
    -- An event after the window shows that its task exists, and nothing more.
    SELECT
        * REPLACE (CASE WHEN at_us IS NOT NULL THEN kind END AS kind),
        -- Events in the same microsecond keep the file's order.
        at_us::HUGEINT * 4294967296 + ordinal AS position
    FROM parsed_rows
    WHERE has_id
),

transitions AS (
    SELECT
        job_id, task_index, kind, at_us,
        lag(kind) OVER in_order AS previous_kind,
        lag(at_us) OVER in_order AS previous_us,
        lead(kind) OVER in_order AS next_kind
    FROM events
    WHERE kind IN ('start', 'end')
    WINDOW in_order AS (PARTITION BY job_id, task_index ORDER BY at_us, ordinal)
),

attempts AS (
    SELECT
        job_id,
        task_index,
        count(*) FILTER (kind = 'start') AS starts,
        sum(at_us - previous_us) FILTER (kind = 'end' AND previous_kind = 'start') AS closed_us,
        min(at_us) FILTER (kind = 'end' AND previous_kind IS NULL) AS leading_end_us,
        min(at_us) FILTER (kind = 'start' AND next_kind IS NULL) AS trailing_start_us
    FROM transitions
    GROUP BY job_id, task_index
),

states AS (
    SELECT
        job_id,
        task_index,
        arg_min(user_name, ordinal) AS user_name,
        arg_min(priority, ordinal) AS priority,
        min(at_us) FILTER (kind IS NOT NULL) AS first_us,
        max(at_us) FILTER (kind IS NOT NULL) AS last_us,
        arg_min(kind = 'submit' AND NOT is_before_window, position) AS begins_with_submit,
        arg_max(kind = 'end', position) AS has_ended
    FROM events
    GROUP BY job_id, task_index
)

SELECT
    job_id::BIGINT AS job_id,
    task_index::INTEGER AS task_index,
    getvariable('part')::INTEGER AS part,
    user_name::VARCHAR AS user_name,
    priority::INTEGER AS priority,
    first_us::BIGINT AS first_us,
    last_us::BIGINT AS last_us,
    begins_with_submit::BOOLEAN AS begins_with_submit,
    has_ended::BOOLEAN AS has_ended,
    starts::INTEGER AS starts,
    closed_us::BIGINT AS closed_us,
    leading_end_us::BIGINT AS leading_end_us,
    trailing_start_us::BIGINT AS trailing_start_us
FROM states
LEFT JOIN attempts USING (job_id, task_index)
ORDER BY job_id, task_index
