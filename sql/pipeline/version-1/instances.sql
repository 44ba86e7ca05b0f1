-- Version 1 did not keep how an instance ended, its peaks or its machine.
-- Grain: one row per attempt.
SELECT *, NULL::VARCHAR AS outcome, NULL::DOUBLE AS cpu_peak, NULL::DOUBLE AS memory_peak, NULL::VARCHAR AS machine_id
FROM instances
