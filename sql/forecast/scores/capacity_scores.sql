-- How both ways to provision fared in the backtest, on the same buckets.
-- Grain: one row per series.
SELECT
    unique_id::VARCHAR AS unique_id,
    (1 - coverage(y, level))::DOUBLE AS short_share,
    shortfall(y, level)::DOUBLE AS shortfall,
    slack(y, level)::DOUBLE AS slack,
    (1 - coverage(y, rule_level))::DOUBLE AS rule_short_share,
    shortfall(y, rule_level)::DOUBLE AS rule_shortfall,
    slack(y, rule_level)::DOUBLE AS rule_slack
FROM capacity_levels
JOIN backtests USING (unique_id, cutoff, ds)
WHERE fold = 'backtest' AND model = 'auto' AND y IS NOT NULL AND level IS NOT NULL AND rule_level IS NOT NULL
GROUP BY unique_id
ORDER BY unique_id
