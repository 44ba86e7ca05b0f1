-- What job events say of each job, in the time that task events cover.
-- Grain: one row per job of the batch, or none for an input without job events.
WITH stretches AS (
    SELECT job_id, unnest(stretches, recursive := true) FROM batch_jobs
),

covered_events AS (
    SELECT *, (at_us, part, ordinal) AS position
    FROM job_events
    SEMI JOIN stretches ON stretches.job_id = job_events.job_id AND at_us BETWEEN starts_us AND ends_us
)

SELECT
    job_id,
    job_id AS listed_id,
    arg_min(user_name, position) AS owner,
    arg_min(name, position) AS name,
    arg_min(logical_name, position) AS logical_name,
    arg_min(scheduling_class, position) AS scheduling_class,
    CASE WHEN NOT bool_or(is_before_window) THEN min(at_us) FILTER (kind = 'submit') END AS submitted_us,
    max(at_us) AS last_us,
    coalesce(arg_max(kind = 'end', position), false) AS has_ended,
    NULL::BIGINT AS closes_us
FROM batch_jobs
LEFT JOIN covered_events USING (job_id)
WHERE has_job_events
GROUP BY job_id
