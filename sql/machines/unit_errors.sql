-- How far above `auto`'s forecast the upper quantile lies, from its errors on the validation span. A machine
-- with too few of them takes the fleet's.
-- Grain: one row per machine and horizon.
WITH errors AS (
    SELECT predicted.machine, steps, y - yhat AS error
    FROM predicted
    JOIN readings ON readings.machine = predicted.machine AND position = cutoff + steps
    -- A forecast made before a machine joined says nothing about those made after.
    JOIN (SELECT machine, min(position) AS joined FROM readings GROUP BY machine) AS lives
        ON lives.machine = predicted.machine AND cutoff >= joined
    WHERE batch IN (SELECT batch FROM batches WHERE purpose = 'calibration') AND position < getvariable('fit_length')
),

quantiles AS (
    SELECT machine, steps, conformal_quantile(list_sort(list(error)), getvariable('machines.quantile'), count(*)) AS margin
    FROM errors
    GROUP BY GROUPING SETS ((machine, steps), (steps))
    HAVING machine IS NULL OR count(*) >= 20
)

SELECT fleet_machines.machine, fleet.steps, greatest(coalesce(own.margin, fleet.margin), 0)::DOUBLE AS margin
FROM fleet_machines
CROSS JOIN (FROM quantiles WHERE machine IS NULL) AS fleet
LEFT JOIN quantiles AS own ON own.machine = fleet_machines.machine AND own.steps = fleet.steps
ORDER BY fleet_machines.machine, fleet.steps
