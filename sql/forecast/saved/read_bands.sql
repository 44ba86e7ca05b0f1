-- The final error quantiles of one model of one series.
-- Grain: one row per band of steps.
FROM error_quantiles
WHERE unique_id = getvariable('unique_id') AND model = getvariable('model') AND fold = 'final'
ORDER BY from_step
