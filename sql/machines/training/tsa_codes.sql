-- The codes of the auto-encoder that the scored `lpaw` uses.
-- Grain: one row per metric, bucket and encoded machine.
SELECT metric, bucket_start, machine_id, code FROM unit_codes ORDER BY metric, bucket_start, machine_id
