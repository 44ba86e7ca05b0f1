-- How the last runs' forecasts have turned out so far.
-- Grain: one row per series, run and model.
SELECT unique_id, wall_ms(input_end) AS time, model, n, wape, short_share
FROM history_scores
SEMI JOIN shown USING (unique_id)
WHERE wape IS NOT NULL
QUALIFY dense_rank() OVER (ORDER BY input_end DESC) <= 60
ORDER BY unique_id, input_end, model
