-- Stands in for an inventory that the pipeline lacks.
-- Grain: no rows.
SELECT NULL::VARCHAR AS machine_id, NULL::VARCHAR AS property, NULL::DOUBLE AS amount, NULL::VARCHAR AS label, NULL::BIGINT AS from_us, NULL::BIGINT AS last_us
WHERE false
