-- Two machines that vary: by their training variance, the ones a twentieth and a quarter of the way down the first
-- batch. All machines would take as much room as the input.
-- Grain: one row per machine.
WITH ranked AS (
    SELECT
        machine,
        row_number() OVER (ORDER BY var_pop(y::FLOAT) FILTER (position < getvariable('train_length'))::FLOAT DESC, machine) - 1 AS place,
        count(*) OVER () AS machines
    FROM readings
    WHERE getvariable('has_examples')
    GROUP BY machine
    HAVING max(position) >= getvariable('fit_length')
)

SELECT machine FROM ranked WHERE place IN (machines // 20, machines // 4)
