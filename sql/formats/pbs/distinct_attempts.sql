-- Joins the records of a task, which lie in the files of several days.
-- Grain: one row per record with its job's times, and one for a task that never started.
WITH dated AS (
    FROM batch_attempts WHERE name IS NOT NULL
),

undated AS (
    FROM batch_attempts WHERE name IS NULL
),

queued AS (
    FROM undated
    ANTI JOIN dated ON dated.job_id = undated.job_id AND dated.task = undated.task
        AND undated.submit_us BETWEEN dated.submit_us - 2 * hour_us() AND coalesce(dated.end_us, dated.start_us) + 2 * hour_us()
    WHERE state = 'open'
    QUALIFY row_number() OVER (PARTITION BY job_id, task ORDER BY submit_us, file) = 1
),

deleted AS (
    SELECT queued.job_id, queued.task, min(undated.end_us) AS end_us
    FROM queued
    JOIN undated ON undated.job_id = queued.job_id AND undated.task IN (queued.task, '[]') AND undated.end_us >= queued.submit_us
    WHERE undated.state = 'ended'
    GROUP BY ALL
)

-- Torque's R record says only when the run before it ended.
SELECT dated.* REPLACE (
    CASE WHEN dated.state = 'open' THEN rerun.end_us ELSE dated.end_us END AS end_us,
    CASE WHEN dated.state = 'open' THEN rerun.end_us - dated.start_us ELSE dated.duration_us END AS duration_us,
    CASE WHEN dated.state = 'open' AND rerun.end_us IS NOT NULL THEN 'requeued' ELSE dated.state END AS state,
    nullif(dated.name, '') AS name
)
FROM dated
ASOF LEFT JOIN (FROM undated WHERE state = 'requeued') AS rerun
    ON rerun.job_id = dated.job_id AND rerun.task = dated.task AND dated.start_us < rerun.end_us
UNION ALL
SELECT queued.* REPLACE (
    deleted.end_us AS end_us,
    CASE WHEN deleted.end_us IS NULL THEN 'open' ELSE 'ended' END AS state,
    CASE WHEN deleted.end_us IS NOT NULL THEN 'cancelled' END AS outcome
)
FROM queued
LEFT JOIN deleted USING (job_id, task)
