-- Before any run has stored its forecasts.
-- Grain: no rows.
SELECT NULL::VARCHAR AS model, NULL::VARCHAR AS metric, NULL::VARCHAR AS machine_id, NULL::TIMESTAMPTZ AS cutoff, NULL::INTEGER AS horizon_s, NULL::TIMESTAMPTZ AS ds, NULL::DOUBLE AS yhat
WHERE false
