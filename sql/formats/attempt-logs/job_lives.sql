-- Whether the input holds each job's whole life, and if so when its labels became known. A row is a whole run, so only
-- a job that crosses a missing file may have lost some.
-- Grain: one row per job.
WITH lives AS (
    SELECT *, ended_us IS NOT NULL AND coalesce(len(stretches), 0) <= 1 AS is_complete
    FROM job_runs
    JOIN batch_jobs USING (job_id)
)

SELECT
    job_id,
    user_name::VARCHAR AS user_name,
    name::VARCHAR AS name,
    name::VARCHAR AS logical_name,
    NULL::INTEGER AS scheduling_class,
    make_timestamptz(first_us) AS submitted_at,
    make_timestamptz(ended_us) AS ended_at,
    is_complete::BOOLEAN AS is_complete,
    make_timestamptz(
        CASE WHEN is_complete THEN greatest(ended_us, closes_us) + getvariable('labels.settle_s')::BIGINT * 1000000 END
    ) AS labelled_at
FROM lives
ORDER BY job_id
