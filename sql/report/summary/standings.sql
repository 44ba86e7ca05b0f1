-- Each model against the naive forecasts, as geometric means over the series that models were trained for.
-- Grain: one row per measure and model. Of load, only the whole cluster's series count.
SELECT
    measure,
    model,
    count(*)::INTEGER AS series,
    geomean(nullif(vs_naive, 0)) AS vs_naive,
    geomean(nullif(vs_seasonal_naive, 0)) AS vs_seasonal_naive,
    avg(coverage_q90) AS coverage_q90
FROM leaderboard
JOIN series_index USING (unique_id)
WHERE part_of IS NULL AND grain = trained_grain AND coalesce(group_by = 'all', true)
GROUP BY measure, model
ORDER BY measure, vs_naive, model
