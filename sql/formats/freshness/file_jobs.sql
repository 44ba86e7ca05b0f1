-- The time of the newest event.
-- Grain: one row.
SELECT (max(last_us) / 1000)::DOUBLE AS newest_ms FROM file_jobs
