-- A unit's forecasts and reconstruction of the test span, on the example machines.
-- Grain: one row per model, machine, horizon and bucket.
SELECT
    getvariable('metric')::VARCHAR AS metric,
    machine_id,
    getvariable('scored')::VARCHAR AS model,
    CASE WHEN getvariable('scored') = 'tsa' THEN getvariable('k') END::INTEGER AS k,
    (steps * step_s)::INTEGER AS horizon_s,
    bucket_time(cutoff + steps)::TIMESTAMPTZ AS ds,
    yhat::DOUBLE AS yhat,
    -- By way of text, a float comes back as the decimal that it was made from.
    y::VARCHAR::DOUBLE AS y
FROM predicted
SEMI JOIN example_machines USING (machine)
JOIN unit_machines USING (machine)
CROSS JOIN span
WHERE getvariable('scored') IN ('auto', 'lpaw', 'tsa') AND NOT isnan(predicted.y)
ORDER BY machine_id, horizon_s, ds
