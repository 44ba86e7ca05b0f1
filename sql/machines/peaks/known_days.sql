-- One metric's days before the origin. Where the input stops early in the last of them, that one joins the day before.
-- Grain: one row per machine and day.
WITH days AS (
    FROM machine_days WHERE metric = getvariable('metric') AND day >= getvariable('first_day')::DATE AND day < getvariable('origin')::DATE
),

ends AS (
    SELECT
        getvariable('origin')::DATE - 1 AS eve,
        coalesce(max(last_hour) FILTER (day = getvariable('origin')::DATE - 1) < max(last_hour) FILTER (day = getvariable('origin')::DATE - 2), false) AS is_cut,
        is_cut AND max(last_hour) FILTER (day = getvariable('origin')::DATE - 1) < 12 AS is_early
    FROM days
)

SELECT
    (dense_rank() OVER (ORDER BY machine_id) - 1)::INTEGER AS number,
    machine_id,
    (least(day, eve - is_early::INTEGER) - getvariable('first_day')::DATE)::INTEGER AS position,
    (eve - is_early::INTEGER - getvariable('first_day')::DATE + 1)::INTEGER AS length,
    -- A day that is cut short teaches nothing.
    (eve - is_cut::INTEGER - getvariable('first_day')::DATE + 1)::INTEGER AS whole_length,
    1 + is_early::INTEGER AS first_lead,
    max(peak) AS peak,
    max(high) AS high,
    arg_min(mean, day) AS mean,
    min(low) AS low,
    coalesce(max(CASE WHEN day = eve AND is_cut THEN coalesce(evening_peak, last) ELSE evening_peak END), 'NaN') AS evening_peak,
    arg_max(last, day) AS last,
    -- A machine without a capacity is measured against its own record.
    coalesce(arg_max(capacity, day), nullif(2 * greatest(0, max(max(peak)) OVER (PARTITION BY machine_id)), 0), 1) AS capacity,
    arg_max(size, day) AS size
FROM days, ends
GROUP BY machine_id, position, eve, is_cut, is_early
ORDER BY number, position
