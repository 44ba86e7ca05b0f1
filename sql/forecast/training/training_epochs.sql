-- How each network's loss fell.
-- Grain: one row per network and epoch.
SELECT
    unique_id,
    model,
    fold,
    epoch::INTEGER AS epoch,
    CASE WHEN isfinite(loss) THEN loss END::DOUBLE AS loss,
    loss_function
FROM unit_losses, unnest(losses) WITH ORDINALITY AS epochs (loss, epoch)
ORDER BY unique_id, model, fold, epoch
