-- The members' earlier forecasts whose targets were known when each row of `ensembles` was trained.
-- Grain: one row per ensemble, member, cutoff and step. `pair` numbers the cutoffs and steps.
SELECT
    number::INTEGER AS number,
    (dense_rank() OVER (PARTITION BY number ORDER BY cutoff, step) - 1)::INTEGER AS pair,
    (list_position(members, model) - 1)::INTEGER AS member,
    step::INTEGER AS step,
    y::DOUBLE AS y,
    yhat::DOUBLE AS yhat
FROM ensembles
JOIN actuals USING (unique_id, fold)
JOIN model_forecasts AS past USING (unique_id, ds)
WHERE past.fold <> 'final' AND list_contains(members, model)
ORDER BY number, pair, member
