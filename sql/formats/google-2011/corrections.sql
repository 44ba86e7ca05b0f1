-- Events are counted as their files list them. See attempt-logs/corrections.sql for formats in which that is not so.
-- Grain: one row.
SELECT 0::BIGINT AS submits, 0::DOUBLE AS cpu, 0::DOUBLE AS memory
