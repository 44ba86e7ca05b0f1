-- The machines that have any usage.
-- Grain: one row per machine.
SELECT DISTINCT machine_id FROM machine_usage ORDER BY machine_id
