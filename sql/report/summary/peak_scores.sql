-- How the next day's level fared.
-- Grain: one row per metric.
SELECT metric, quantile, days, short_share, rule_short_share, pinball / nullif(rule_pinball, 0) AS vs_rule FROM machine_peak_scores WHERE days_ahead = 1 ORDER BY metric
