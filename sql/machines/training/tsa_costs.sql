-- The auto-encoder's cost, in scaled units, and its mean squared error in the input's.
-- Grain: one row per metric, k and epoch.
SELECT metric, k, epoch, loss AS cost, other_loss AS reconstruction, seconds
FROM unit_epochs
WHERE model = 'tsa' AND fold = 'test'
-- A small fleet caps k, so a sweep may train the same encoder twice.
QUALIFY row_number() OVER (PARTITION BY metric, k, epoch ORDER BY seconds) = 1
ORDER BY metric, k, epoch
