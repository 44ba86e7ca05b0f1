-- The machines that `auto` expects to run hot, or to sit idle, in the 24 hours after the input ends.
-- One that has not reported for six hours has left, and is not idle.
-- Grain: one row per machine and metric that stands out.
WITH peaks AS (
    SELECT
        machine_id,
        metric,
        arg_max(ds, (yhat, -horizon_s)) AS peak_at,
        max(yhat / capacity) AS peak,
        max(upper / capacity) AS peak_upper
    FROM machine_forecasts
    JOIN (FROM machine_capacities UNPIVOT (capacity FOR metric IN (cpu, memory))) USING (machine_id, metric)
    JOIN fleet_machines USING (machine_id)
    ANTI JOIN misfits USING (metric)
    WHERE model = 'auto' AND horizon_s <= 86400 AND capacity > 0 AND last_seen_at >= cutoff - INTERVAL 6 HOUR
    GROUP BY machine_id, metric
)

SELECT
    machine_id,
    metric::VARCHAR AS metric,
    CASE
        WHEN peak >= getvariable('machines.hot') THEN 'hot'
        WHEN peak_upper >= getvariable('machines.hot') THEN 'may_run_hot'
        WHEN metric = 'cpu' AND peak_upper <= getvariable('machines.idle') THEN 'idle'
    END::VARCHAR AS status,
    peak_at::TIMESTAMPTZ AS peak_at,
    peak::DOUBLE AS peak,
    peak_upper::DOUBLE AS peak_upper
FROM peaks
WHERE status IS NOT NULL
ORDER BY status, peak DESC, machine_id, metric
