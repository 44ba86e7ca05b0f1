-- What the audit of requests subtracts from the files' totals: nothing, since events count as their files list them.
-- Grain: one row.
SELECT 0::BIGINT AS submits, 0::DOUBLE AS cpu, 0::DOUBLE AS memory
