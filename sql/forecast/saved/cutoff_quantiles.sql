-- The final error quantiles of an earlier run, for every band of steps.
-- Grain: one row per series, model and band of steps.
SELECT
    unique_id, model, fold, NULL::INTEGER AS calibrated_at, wanted AS from_step,
    saved.* EXCLUDE (unique_id, model, fold, from_step), NULL::DOUBLE[] AS deciles
-- The first release saved no mean errors, and no band without errors of its own.
FROM (FROM error_quantiles WHERE fold = 'final' UNION ALL BY NAME SELECT NULL::DOUBLE AS e_mean WHERE false) AS saved
JOIN (SELECT (1 << band)::INTEGER AS wanted FROM range(14) AS bands (band)) ON saved.from_step <= wanted
QUALIFY saved.from_step = max(saved.from_step) OVER (PARTITION BY unique_id, model, wanted)
ORDER BY unique_id, model, wanted
