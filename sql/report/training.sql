-- The loss of IGRU-SD's two networks while they trained for the final forecast, thinned to what a chart can show.
-- Grain: one row per series, class and epoch.
WITH curves AS (
    SELECT
        part_of, class, epoch, loss,
        max(epoch) OVER (PARTITION BY unique_id) AS epochs,
        -- Tenths of the epochs, counted from the end.
        (epochs - epoch) // greatest(epochs // 10, 1) AS tenth
    FROM training_epochs
    JOIN series_index USING (unique_id)
    WHERE model = 'igru_sd' AND fold = 'final' AND part_of IN (SELECT unique_id FROM shown)
)

SELECT
    part_of AS unique_id, class, epoch, loss,
    1 - avg(loss) FILTER (tenth = 0) OVER network / nullif(avg(loss) FILTER (tenth = 1) OVER network, 0) AS last_fall
FROM curves
WINDOW network AS (PARTITION BY part_of, class)
QUALIFY (epoch - 1) % ceil(epochs / 200) = 0 OR epoch = epochs
ORDER BY part_of, class DESC, epoch
