-- The levels beside the usual rule, pooled over machines and days.
-- Grain: one row per metric and lead.
SELECT
    metric::VARCHAR AS metric,
    days_ahead::INTEGER AS days_ahead,
    any_value(quantile)::DOUBLE AS quantile,
    count(DISTINCT day)::INTEGER AS days,
    count(*)::INTEGER AS n,
    pinball(peak, level, quantile)::DOUBLE AS pinball,
    (1 - coverage(peak, level))::DOUBLE AS short_share,
    pinball(peak, rule_level, quantile)::DOUBLE AS rule_pinball,
    (1 - coverage(peak, rule_level))::DOUBLE AS rule_short_share
FROM machine_peak_leads
WHERE rule_level IS NOT NULL
GROUP BY metric, days_ahead
ORDER BY metric, days_ahead
