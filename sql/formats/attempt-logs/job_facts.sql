-- A row is a whole attempt, so its labels need to know no more of the input than its coverage.
-- Grain: no rows.
SELECT job_id FROM file_jobs WHERE false
