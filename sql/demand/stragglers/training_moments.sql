-- Eight moments in the life of each job that is learned from.
-- Grain: one row per job and moment.
SELECT DISTINCT
    job_id, trained_at, block, cancelled_share,
    submitted_at + to_microseconds(((epoch_us(ended_at) - epoch_us(submitted_at)) * (eighth + 0.5) / 8)::BIGINT) AS cutoff
FROM learned_jobs, range(8) AS eighths (eighth)
