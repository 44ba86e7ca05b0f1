-- For a log that never gives an id out twice.
-- Grain: one row per attempt.
SELECT *, job_id AS listed_id FROM merged_attempts
