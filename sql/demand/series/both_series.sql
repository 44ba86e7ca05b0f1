-- The series of requests, and those of load.
-- Grain: that of `series`.
FROM request_series UNION ALL BY NAME FROM load_series
