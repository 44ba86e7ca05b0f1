-- A unit's forecasts and reconstruction of the test span on two machines that vary: by their training variance, the
-- ones a twentieth and a quarter of the way down the fleet. All machines would take as much room as the input.
-- Grain: one row per model, machine, horizon and bucket.
WITH ranked AS (
    SELECT
        machine,
        row_number() OVER (
            ORDER BY var_pop(y::FLOAT) FILTER (position < getvariable('train_length'))::FLOAT DESC, machine
        ) - 1 AS place,
        count(*) OVER () AS machines
    FROM readings
    GROUP BY machine
    HAVING max(position) >= getvariable('fit_length')
)

SELECT
    getvariable('metric')::VARCHAR AS metric,
    machine_id,
    model::VARCHAR AS model,
    CASE WHEN model = 'tsa' THEN getvariable('k') END::INTEGER AS k,
    (steps * getvariable('step_s'))::INTEGER AS horizon_s,
    bucket_time(cutoff + steps)::TIMESTAMPTZ AS ds,
    yhat::DOUBLE AS yhat,
    y::DOUBLE AS y
FROM predicted
SEMI JOIN (FROM ranked WHERE place IN (machines // 20, machines // 4)) USING (machine)
JOIN batches USING (batch)
JOIN fleet_machines USING (machine)
JOIN readings ON readings.machine = predicted.machine AND position = cutoff + steps
WHERE purpose = 'test' AND model IN ('auto', 'lpaw', 'tsa')
ORDER BY machine_id, model, horizon_s, ds
