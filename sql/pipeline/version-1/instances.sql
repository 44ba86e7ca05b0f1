-- Version 1 did not keep how an instance ended.
-- Grain: one row per attempt.
SELECT *, NULL::VARCHAR AS outcome FROM instances
