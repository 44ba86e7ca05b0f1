-- The training curves of the recurrent predictors, in scaled units.
-- Grain: one row per model, metric, fold and epoch.
SELECT model, metric, fold, epoch, loss, other_loss AS validation_loss, seconds, engine
FROM unit_epochs
WHERE model <> 'tsa'
ORDER BY model, metric, fold, epoch
