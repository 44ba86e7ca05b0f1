-- Joins the records of a task, which lie in the files of several days.
-- Grain: one row per record with its job's times, and one for a task that never started.
WITH dated AS (
    FROM batch_attempts WHERE name IS NOT NULL
),

undated AS (
    FROM batch_attempts WHERE name IS NULL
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
FROM (FROM undated WHERE state = 'open' QUALIFY row_number() OVER (PARTITION BY job_id, task ORDER BY submit_us, file) = 1) AS queued
ANTI JOIN dated ON dated.job_id = queued.job_id AND dated.task = queued.task
LEFT JOIN (SELECT job_id, task, min(end_us) AS end_us FROM undated WHERE state = 'ended' GROUP BY ALL) AS deleted
    ON deleted.job_id = queued.job_id AND deleted.task = queued.task
