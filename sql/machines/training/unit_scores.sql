-- A unit's errors on the test span, at observed targets. A reconstruction is a forecast of no steps.
-- Grain: one row per model, horizon and machine.
WITH scored AS (
    SELECT steps, machine, mse(y::DOUBLE, yhat::DOUBLE) AS mse, count(*) AS n, coverage(y, yhat + margin) AS coverage
    FROM predicted
    WHERE NOT isnan(y)
    GROUP BY steps, machine
)

SELECT
    getvariable('scored')::VARCHAR AS model,
    getvariable('metric')::VARCHAR AS metric,
    (steps * step_s)::INTEGER AS horizon_s,
    machine_id,
    mse::DOUBLE AS mse,
    n::INTEGER AS n,
    CASE WHEN getvariable('scored') = 'auto' THEN coverage END::DOUBLE AS upper_coverage,
    getvariable('k')::INTEGER AS k
FROM scored
JOIN unit_machines USING (machine)
CROSS JOIN span
ORDER BY horizon_s, machine_id
