-- How the last runs' forecasts have turned out so far.
-- Grain: one row per series and run.
SELECT
    unique_id AS series, input_end AS time,
    max(wape) FILTER (model = 'auto') / 100 AS auto,
    max(wape) FILTER (model = 'naive') / 100 AS naive,
    max(wape) FILTER (model = 'seasonal_naive') / 100 AS seasonal_naive
FROM history_scores
WHERE is_picked(unique_id) AND wape IS NOT NULL
GROUP BY unique_id, input_end
ORDER BY series, time
