-- What the members had forecast before each row of `ensembles` was trained.
-- Grain: one row per ensemble, cutoff, member and step.
SELECT number, cutoff, member, generate_subscripts(yhat, 1)::INTEGER AS step, unnest(yhat) AS yhat
FROM (
    SELECT number, position AS cutoff, (list_position(members, model) - 1)::INTEGER AS member, yhat[1:steps] AS yhat
    FROM ensembles
    JOIN model_forecasts AS past USING (unique_id)
    WHERE past.fold NOT IN ('final', ensembles.fold) AND list_contains(members, model)
    ORDER BY number, position, member
)
