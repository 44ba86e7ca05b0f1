-- The series that cannot be read: none, since these are made here.
-- Grain: no rows.
SELECT NULL::VARCHAR AS unique_id, NULL::VARCHAR AS reason WHERE false
