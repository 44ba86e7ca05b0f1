-- How `auto`'s earlier forecasts have turned out, over a user's own series or what the whole cluster holds.
-- Grain: one row, if any has an actual.
SELECT
    count(DISTINCT input_end)::INTEGER AS runs,
    geomean(nullif(vs_seasonal_naive, 0)) AS vs_seasonal_naive,
    sum(short_share * n) / sum(n) FILTER (short_share IS NOT NULL) AS short_share
FROM history_scores
JOIN series_index USING (unique_id)
WHERE model = 'auto' AND grain = trained_grain AND coalesce(measure IN ('held', 'used') AND group_by = 'all', true)
HAVING runs > 0
