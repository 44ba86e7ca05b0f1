-- The level made at each day's start, beside the peak that came.
-- Grain: one row per machine, metric and whole day.
SELECT machine_id, metric, day, level, peak, median, rule_level FROM machine_peak_leads WHERE days_ahead = 1 ORDER BY machine_id, metric, day
