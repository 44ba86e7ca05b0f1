-- Samples do not say how large a machine is.
-- Grain: no rows.
SELECT NULL::VARCHAR AS machine_id, NULL::DOUBLE AS cpu, NULL::DOUBLE AS memory WHERE false
