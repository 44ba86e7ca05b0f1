-- Horizons that are not forecast, and why.
-- Grain: one row per metric, fold and horizon.
SELECT metric, fold, horizon_s, reason FROM fleet_horizons WHERE reason IS NOT NULL ORDER BY metric, fold, horizon_s
