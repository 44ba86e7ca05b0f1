-- The distribution of each model's error over machines, at every fourth percentile.
-- Grain: one row per metric, horizon, model and percentile with an error above 0.
WITH spread AS (
    SELECT metric, horizon_s, model, quantile_disc(mse, [place / 25 FOR place IN range(1, 26)]) AS errors
    FROM machine_scores
    GROUP BY metric, horizon_s, model
)

SELECT metric, horizon_s, model, place / 25 AS share, mse
FROM spread, unnest(errors) WITH ORDINALITY AS points (mse, place)
WHERE mse > 0
ORDER BY metric, horizon_s, model, place
