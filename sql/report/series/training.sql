-- The loss of IGRU-SD's two networks while they trained for the final forecast, at up to 200 epochs.
-- Grain: one row per series, class and epoch.
SELECT part_of AS series, class, epoch, loss
FROM training_epochs
JOIN series_index USING (unique_id)
WHERE model = 'igru_sd' AND fold = 'final' AND is_picked(part_of)
WINDOW network AS (PARTITION BY unique_id)
QUALIFY (epoch - 1) % ceil(max(epoch) OVER network / 200) = 0 OR epoch = max(epoch) OVER network
ORDER BY series, class DESC, epoch
