-- Grain: one row per metric and number of active units, if there are several.
SELECT metric, k, mse FROM tsa_reconstruction WHERE is_picked(metric) QUALIFY count(*) OVER (PARTITION BY metric) > 1 ORDER BY ALL
