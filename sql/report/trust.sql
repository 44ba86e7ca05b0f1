-- How `auto` and its capacity level fared in the backtest, on the series that have one.
-- Grain: one row per series.
SELECT unique_id, wape, mae, naive_mae, short_share, slack, rule_short_share, rule_slack, buckets
FROM (FROM leaderboard WHERE model = 'auto')
JOIN shown USING (unique_id)
LEFT JOIN (SELECT unique_id, min(mae) AS naive_mae FROM leaderboard WHERE model IN ('naive', 'seasonal_naive') GROUP BY ALL) USING (unique_id)
JOIN (SELECT unique_id, max(n) AS buckets FROM scores WHERE model = 'auto' GROUP BY ALL) USING (unique_id)
LEFT JOIN capacity_scores USING (unique_id)
WHERE coalesce(measure IN ('held', 'used'), true)
ORDER BY place
