-- What was known of each machine at each origin, and the advice that followed. `doubt` says why there is none.
-- Grain: one row per machine, metric and origin.
WITH sampling AS (
    SELECT max(greatest(sampling_s, step_s)) AS sampling_s FROM fleet_spans
),

pasts AS (
    SELECT
        machine_id, metric, origin, is_final,
        max(last_at) AS last_at,
        arg_max(size / capacity, day) AS size_per_reading,
        -- An hour with a reading counts whole.
        sum(hours) * greatest(1, any_value(sampling_s) / 3600) / 24 AS history_days,
        -- One that is pegged at its capacity is hot.
        min(low) FILTER (day >= origin - 2) = max(peak) FILTER (day >= origin - 2) AND coalesce(arg_max(low / capacity, day), 0) NOT BETWEEN 0.98 AND 1.25 AS is_stuck,
        max(peak) FILTER (day >= origin - getvariable('capacity.rule_days')::INTEGER) * (1 + getvariable('capacity.rule_margin')) AS rule_level,
        to_seconds(greatest(6 * 3600, 3 * any_value(sampling_s), 3 * 86400 / max(hours))) AS patience
    FROM peak_origins
    JOIN machine_days USING (metric)
    CROSS JOIN sampling
    WHERE day < origin
    GROUP BY machine_id, metric, origin, is_final
),

weeks AS (
    SELECT
        machine_id, metric, origin,
        max(level) AS week_level,
        greatest(max(record), max(median)) AS week_record,
        -- A rare burst of CPU is only slowed, where one of memory is killed.
        CASE metric WHEN 'cpu' THEN max(median) ELSE week_record END AS proof,
        any_value(level) FILTER (day = origin) AS level,
        any_value(median) FILTER (day = origin) AS median
    FROM peak_paths
    GROUP BY machine_id, metric, origin
),

sized AS (
    SELECT pasts.*, capacity, size, unit, pasts.metric NOT IN (SELECT metric FROM misfits) AND capacity IS NOT NULL AS fits
    FROM pasts
    ASOF JOIN machine_sizes AS sizes
        ON sizes.machine_id = pasts.machine_id AND sizes.metric = pasts.metric AND epoch_us(timezone(getvariable('time_zone'), origin::TIMESTAMP)) + is_final::INTEGER > from_us
),

judged AS (
    SELECT
        *,
        -- A level is in the readings of the last day's size, and the machine may have been resized since.
        CASE WHEN fits THEN size_per_reading / size END AS to_share,
        median * to_share AS peak,
        level * to_share AS peak_upper,
        week_level * to_share AS week_upper,
        CASE
            WHEN last_at < max(last_at) OVER (PARTITION BY origin) - patience OR level IS NULL THEN 'silent'
            WHEN history_days < 3 THEN 'too_little_history'
            WHEN is_stuck THEN 'stuck'
        END AS doubt
    FROM sized
    LEFT JOIN weeks USING (machine_id, metric, origin)
)

SELECT
    machine_id::VARCHAR AS machine_id,
    metric::VARCHAR AS metric,
    origin::DATE AS origin,
    is_final::BOOLEAN AS is_final,
    last_at::TIMESTAMPTZ AS last_at,
    rule_level::DOUBLE AS rule_level,
    size::DOUBLE AS size,
    unit::VARCHAR AS unit,
    peak::DOUBLE AS peak,
    peak_upper::DOUBLE AS peak_upper,
    week_upper::DOUBLE AS week_upper,
    CASE
        WHEN doubt IS NOT NULL THEN doubt
        WHEN peak >= getvariable('machines.hot') THEN 'hot'
        WHEN peak_upper >= getvariable('machines.hot') THEN 'may_run_hot'
        WHEN metric = 'cpu' AND peak_upper <= getvariable('machines.idle') THEN 'idle'
    END::VARCHAR AS status,
    -- A size has to hold on every day of the week.
    coalesce(doubt, CASE WHEN NOT fits THEN 'unknown_capacity' WHEN history_days < 6.5 THEN 'too_little_history' END)::VARCHAR AS doubt,
    CASE WHEN judged.doubt IS NULL AND fits AND history_days >= 6.5 THEN needed_size(needed_share(week_upper, week_record * to_share, proof * to_share), size, unit) END::DOUBLE AS needed
FROM judged
ORDER BY metric, origin, machine_id
