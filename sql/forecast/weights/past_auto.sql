-- What `auto` forecast in validation and in the backtest, where its weights follow the errors as they arrive.
-- Grain: one row per series and cutoff.
SELECT unique_id, cutoffs.fold, cutoff, position, yhat
FROM (SELECT number, position, [value FOR value IN yhat IF isfinite(value)] AS yhat FROM combined)
JOIN (SELECT number, unique_id FROM ensembles) USING (number)
JOIN (SELECT DISTINCT unique_id, fold, cutoff, position FROM model_forecasts WHERE fold <> 'final') AS cutoffs USING (unique_id, position)
WHERE len(yhat) > 0
ORDER BY unique_id, position
