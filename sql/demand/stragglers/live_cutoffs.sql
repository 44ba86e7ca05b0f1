-- The jobs with a task that runs at the input's end. One that began before the input has run for an unknown time.
-- Grain: one row per job.
SELECT DISTINCT job_id, as_of AS cutoff
FROM attempts
SEMI JOIN (FROM jobs WHERE submitted_at IS NOT NULL AND tasks > 1) USING (job_id)
CROSS JOIN straggler_span
WHERE state = 'running' OR ended_at > as_of
