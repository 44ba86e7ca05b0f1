-- The runs that a published history table shows.
-- Grain: one row per run.
SELECT DISTINCT strftime(input_end, '%Y-%m-%d %H:%M:%S+00') AS input_end FROM history ORDER BY ALL
