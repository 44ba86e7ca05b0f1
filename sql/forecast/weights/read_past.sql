-- What the members forecast in validation and in the backtest.
-- Grain: one row per series of `ensembles`, cutoff, member and step.
SELECT number, cutoff, place, generate_subscripts(yhat, 1)::INTEGER AS step, unnest(yhat) AS yhat
FROM (
    SELECT series AS number, position AS cutoff, list_position(getvariable('members'), ensemble || ' ' || model)::INTEGER AS place, yhat[1:steps] AS yhat
    FROM (SELECT DISTINCT series, unique_id, ensemble, steps FROM ensembles)
    JOIN model_forecasts USING (unique_id)
    WHERE fold <> 'final' AND place IS NOT NULL
    ORDER BY number, position, place
)
