-- Each of `cutoffs` with the model of its time, if there is one.
-- Grain: one row per job and cutoff.
SELECT job_id, cutoff, trained_at, blocks() AS block, cancelled_share
FROM cutoffs
ASOF LEFT JOIN straggler_models ON cutoff >= trained_at
