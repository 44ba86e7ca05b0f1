-- The level to provision in each bucket ahead, with the series' backtested record beside the rule's.
-- Grain: one row per series and step.
SELECT
    unique_id::VARCHAR AS unique_id,
    cutoff::TIMESTAMPTZ AS cutoff,
    ds::TIMESTAMPTZ AS ds,
    step::INTEGER AS step,
    quantile::DOUBLE AS quantile,
    level::DOUBLE AS level,
    short_share::DOUBLE AS short_share,
    shortfall::DOUBLE AS shortfall,
    slack::DOUBLE AS slack,
    rule_level::DOUBLE AS rule_level,
    rule_short_share::DOUBLE AS rule_short_share,
    rule_shortfall::DOUBLE AS rule_shortfall,
    rule_slack::DOUBLE AS rule_slack,
    is_backed(buckets, quantile) IS true AS is_backed
FROM capacity_levels
LEFT JOIN capacity_scores USING (unique_id)
WHERE fold = 'final'
ORDER BY unique_id, step
