-- A unit's errors on the test span, at observed targets. A reconstruction is a forecast of no steps.
-- Grain: one row per model, horizon and machine.
WITH scored AS (
    SELECT batch, predicted.steps, predicted.machine, mse(y, yhat) AS mse, count(*) AS n, coverage(y, yhat + margin) AS coverage
    FROM predicted
    JOIN readings ON readings.machine = predicted.machine AND position = cutoff + predicted.steps
    LEFT JOIN unit_errors ON unit_errors.machine = predicted.machine AND unit_errors.steps = predicted.steps
    WHERE batch IN (SELECT batch FROM batches WHERE purpose = 'test')
    GROUP BY batch, predicted.steps, predicted.machine
)

SELECT
    model::VARCHAR AS model,
    getvariable('metric')::VARCHAR AS metric,
    (steps * getvariable('step_s'))::INTEGER AS horizon_s,
    machine_id,
    mse::DOUBLE AS mse,
    n::INTEGER AS n,
    CASE WHEN model = 'auto' THEN coverage END::DOUBLE AS upper_coverage,
    getvariable('k')::INTEGER AS k
FROM scored
JOIN batches USING (batch)
JOIN fleet_machines USING (machine)
ORDER BY model, horizon_s, machine_id
