-- Grain: one row per metric, number of active units and epoch, of which about 100 are kept.
SELECT metric, k, epoch, cost FROM tsa_costs WHERE is_picked(metric) QUALIFY (epoch - 1) % ceil(max(epoch) OVER () / 100) = 0 ORDER BY ALL
