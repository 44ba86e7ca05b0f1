-- The start of the newest bucket of usage.
-- Grain: one row.
SELECT (max(last_us) / 1000)::DOUBLE AS newest_ms FROM file_machines
