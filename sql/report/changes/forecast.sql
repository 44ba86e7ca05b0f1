-- How the last run's forecast of the whole cluster's CPU, or of users' own series, has turned out.
-- Grain: one row, if any has an actual.
SELECT round(median(wape) / 100, 6) AS error_share, count(*) AS series
FROM history_scores
SEMI JOIN (FROM series_index WHERE unique_id = trained_id AND (measure IS NULL OR measure IN ('held', 'used') AND group_by = 'all' AND resource = 'cpu')) USING (unique_id)
WHERE model = 'auto' AND wape IS NOT NULL AND input_end = (SELECT max(input_end) FROM history_scores)
HAVING count(*) > 0
