-- An attempt's row has its usage, so no task waits for that.
-- Grain: no rows.
SELECT job_id, task_index FROM attempts WHERE false
