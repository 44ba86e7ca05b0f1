-- How machine_parts become readings in a format of samples. A format of another kind defines these names itself.

CREATE MACRO reading(total, weight) AS CASE WHEN weight > 0 THEN total::DOUBLE / weight END;

-- A mean needs no more than one sample, so every bucket counts.
CREATE VIEW whole_parts AS FROM machine_parts;

CREATE VIEW stated_capacities AS
SELECT NULL::VARCHAR AS machine_id, NULL::DOUBLE AS cpu, NULL::DOUBLE AS memory WHERE false;
