-- The machines that a unit's saved models know.
-- Grain: one row per machine, in each unit that saves any.
SELECT machine_id, getvariable('batch')::INTEGER AS batch FROM unit_machines WHERE EXISTS (FROM saved) ORDER BY machine_id
