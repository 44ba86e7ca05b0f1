-- For a fleet without CPU or memory.
-- Grain: no rows.
SELECT NULL::VARCHAR AS machine_id, NULL::VARCHAR AS metric, NULL::DATE AS origin, NULL::DATE AS day, NULL::DOUBLE AS level, NULL::DOUBLE AS median, NULL::DOUBLE AS record, NULL::DOUBLE AS quantile
WHERE false
