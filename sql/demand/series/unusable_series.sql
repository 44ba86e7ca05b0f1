-- These series are made here, so none is unreadable.
-- Grain: no rows.
SELECT NULL::VARCHAR AS unique_id, NULL::VARCHAR AS reason WHERE false
