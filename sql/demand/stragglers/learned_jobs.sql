-- The jobs that this unit's model learns from.
-- Grain: one row per job.
WITH cancelled AS (
    SELECT DISTINCT job_id, true AS was_cancelled
    FROM attempts
    SEMI JOIN (FROM training_jobs WHERE trained_at = getvariable('trained_at')::TIMESTAMPTZ) USING (job_id)
    WHERE state = 'cancelled' AND started_at IS NOT NULL
)

SELECT *, count(was_cancelled) OVER () / count(*) OVER () AS cancelled_share
FROM training_jobs
JOIN jobs USING (job_id)
LEFT JOIN cancelled USING (job_id)
WHERE trained_at = getvariable('trained_at')::TIMESTAMPTZ
