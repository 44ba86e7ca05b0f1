-- Grain: one row per series that is shown.
SELECT unique_id, resource, measure, step_s, is_trained, all_series, minute_text(input_end) AS cutoff FROM shown ORDER BY place
