-- The machines to look at for the first coming day. The likeliest time is that of the recent peak which has the most
-- others within half an hour of it, high and late ones counting more.
-- Grain: one row per machine and metric that stands out.
WITH listed AS (
    FROM machine_states WHERE is_final AND status IS NOT NULL
),

recent AS (
    SELECT machine_id, metric, day, timezone(getvariable('time_zone'), peak_at)::TIME AS clock, (days.peak - low) / (origin - day + 3) AS weight
    FROM listed
    JOIN machine_days AS days USING (machine_id, metric)
    WHERE day >= origin - 14 AND status IN ('hot', 'may_run_hot', 'idle')
),

times AS (
    SELECT machine_id, metric, arg_max(clock, (support, day)) AS clock
    FROM (
        SELECT machine_id, metric, own.day, own.clock, sum(other.weight ORDER BY other.day) AS support
        FROM recent AS own
        JOIN recent AS other USING (machine_id, metric)
        WHERE abs(epoch(own.clock) - epoch(other.clock)) NOT BETWEEN 1801 AND 84599
        GROUP BY ALL
    )
    GROUP BY machine_id, metric
)

SELECT
    machine_id::VARCHAR AS machine_id,
    metric::VARCHAR AS metric,
    status::VARCHAR AS status,
    timezone(getvariable('time_zone'), origin + clock)::TIMESTAMPTZ AS peak_at,
    CASE WHEN status <> 'silent' THEN peak END::DOUBLE AS peak,
    CASE WHEN status <> 'silent' THEN peak_upper END::DOUBLE AS peak_upper,
    origin::DATE AS day,
    last_at::TIMESTAMPTZ AS last_seen_at
FROM listed
LEFT JOIN times USING (machine_id, metric)
ORDER BY status, listed.peak DESC, machine_id, metric
