-- Grain: one row per metric, k and epoch, of which about 100 are kept.
SELECT metric, k, epoch, cost
FROM tsa_costs
QUALIFY (epoch - 1) % ceil(max(epoch) OVER () / 100) = 0
ORDER BY metric, k, epoch
