-- Joins each task's events into attempts. A SUBMIT begins one, and so does a SCHEDULE or an ending that follows none.
-- An attempt that has started ends at the task's next ending, unless the task starts again first.
-- Grain: one row per attempt, per task without any, and per SUBMIT without an id.
WITH events AS (
    SELECT job_id, task_index, part, ordinal, at_us, 0::TINYINT AS event_type, cpu::DOUBLE AS cpu, memory::DOUBLE AS memory, is_request
    FROM submits
    SEMI JOIN batch_jobs USING (job_id)
    WHERE task_index IS NOT NULL
    UNION ALL BY NAME
    FROM transitions SEMI JOIN batch_jobs USING (job_id)
),

placed AS (
    SELECT
        *,
        -- Its time and its type in one number, which a window passes on faster than a struct.
        CASE WHEN event_type > 0 THEN at_us * 8 + event_type END AS transition,
        lag(event_type) OVER in_order AS previous_type,
        lead(event_type) OVER in_order AS next_type,
        lead(cpu) OVER in_order AS next_cpu,
        lead(memory) OVER in_order AS next_memory,
        lead(machine_id) OVER in_order AS next_machine_id,
        lead(is_approximate) OVER in_order AS is_next_approximate,
        lead(transition, 1 IGNORE NULLS) OVER in_order AS first_after,
        lead(transition, 2 IGNORE NULLS) OVER in_order AS second_after,
        row_number() OVER in_order AS position
    FROM events
    -- Events in the same microsecond keep the file's order.
    WINDOW in_order AS (PARTITION BY job_id, task_index ORDER BY part, at_us, ordinal)
),

begun AS (
    SELECT
        *,
        CASE WHEN event_type = 1 THEN transition WHEN event_type = 0 AND next_type = 1 THEN first_after END AS start,
        CASE
            WHEN event_type > 1 THEN transition
            WHEN event_type = 1 OR next_type > 1 THEN first_after
            WHEN next_type = 1 THEN second_after
        END AS next_transition,
        CASE WHEN next_transition % 8 > 1 THEN next_transition END AS ending
    FROM placed
    WHERE event_type = 0 OR coalesce(previous_type, 2) > 1 OR event_type = 1 AND previous_type = 1
),

owners AS (
    SELECT job_id, task_index, arg_min(user_name, part) AS user_name, arg_min(priority, part) AS priority
    FROM task_parts
    SEMI JOIN batch_jobs USING (job_id)
    GROUP BY job_id, task_index
)

SELECT
    job_id, task_index, user_name, priority, cpu, memory,
    row_number() OVER (PARTITION BY job_id, task_index ORDER BY position) AS attempt,
    CASE WHEN event_type = 0 THEN at_us END AS submit_us,
    start // 8 AS start_us,
    ending // 8 AS end_us,
    CASE WHEN ending > start THEN end_us - start_us END AS duration_us,
    -- An attempt that another follows without an ending has lost that event.
    CASE WHEN ending IS NOT NULL OR next_transition IS NOT NULL OR next_type = 0 AND start IS NULL THEN 'ended' WHEN event_type IS NOT NULL THEN 'open' END AS state,
    ['evicted', 'failed', 'completed', 'cancelled', 'lost'][ending % 8 - 1] AS outcome,
    coalesce(is_request, false)::INTEGER AS submits,
    CASE WHEN event_type = 0 AND next_type = 1 THEN next_cpu END AS cpu_given,
    CASE WHEN event_type = 0 AND next_type = 1 THEN next_memory END AS memory_given,
    CASE WHEN event_type = 1 THEN machine_id ELSE next_machine_id END AS machine_id,
    coalesce(begun.is_approximate, is_next_approximate) IS NOT true AS is_queued,
    NOT is_queued AS is_approximate
FROM owners
LEFT JOIN begun USING (job_id, task_index)
UNION ALL BY NAME
SELECT job_id, task_index, at_us AS submit_us, cpu::DOUBLE AS cpu, memory::DOUBLE AS memory, is_request::INTEGER AS submits
FROM submits
WHERE (job_id IS NULL OR task_index IS NULL) AND EXISTS (FROM batch_jobs WHERE batch_jobs.job_id IS NOT DISTINCT FROM submits.job_id)
