-- The latest cutoff of a run's forecasts, which names the run in the history.
-- Grain: one row.
SELECT strftime(max(input_end), '%Y-%m-%d %H:%M:%S+00') AS input_end FROM made
