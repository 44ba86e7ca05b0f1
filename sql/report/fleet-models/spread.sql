-- The distribution of each model's error over machines, at every fourth percentile.
-- Grain: one row per metric, horizon, model and percentile with an error above 0.
WITH spread AS (
    SELECT format('{}, {:,} s ahead', metric, horizon_s) AS horizon, model, quantile_disc(mse, [place / 25 FOR place IN range(1, 26)]) AS errors
    FROM machine_scores
    WHERE is_picked(horizon)
    GROUP BY ALL
)

SELECT horizon, model, place / 25 AS share, mse
FROM spread, unnest(errors) WITH ORDINALITY AS points (mse, place)
WHERE mse > 0
ORDER BY horizon, model, place
