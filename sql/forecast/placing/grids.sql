-- Sets each series' buckets where most of its times are, on the clock that they keep to: local or UTC.
-- Grain: one row per series with a step of up to a year.
WITH readings AS (
    SELECT
        unique_id, step_s, months, is_local,
        clock_time(is_local, sampled_at) AS reading,
        bool_and(is_wall_time) AS is_wall_time,
        months > 0 OR step_s % 86400 = 0 AS is_calendar_step
    FROM kept_samples
    JOIN steps USING (unique_id)
    CROSS JOIN (VALUES (false), (true)) AS clocks (is_local)
    -- Steps of up to an hour count real time, because the local clock repeats one.
    WHERE step_s <= 366 * 86400 AND (is_local = is_calendar_step OR (step_s > 3600 AND getvariable('time_zone') <> 'UTC'))
    GROUP BY unique_id, step_s, months, is_local, sampled_at
),

phases AS (
    -- Seconds from 2000-01-01 to a bucket's start. For months it is the day, where 31 stands for the last.
    SELECT
        unique_id, step_s, months, is_local, is_calendar_step,
        CASE WHEN months > 0 THEN (month(reading) - 1) % months ELSE 0 END AS phase_months,
        CASE
            WHEN months > 0 THEN epoch(reading::TIME)::BIGINT
                + 86400 * CASE WHEN reading::DATE = last_day(reading) THEN 30 ELSE day(reading) - 1 END
            ELSE ((epoch(reading)::BIGINT - 946684800) % step_s + step_s) % step_s
        END AS phase,
        count(*) AS times_there,
        bool_and(is_wall_time) AS has_wall_times,
        2 * times_there >= sum(count(*)) OVER (PARTITION BY unique_id, is_local) AS is_kept,
        -- Times that keep to no phase go into buckets aligned with the clock.
        CASE WHEN is_kept THEN phase ELSE 0 END AS phase_s
    FROM readings
    GROUP BY unique_id, step_s, months, is_local, is_calendar_step, phase_months, phase
)

SELECT
    unique_id::VARCHAR AS unique_id,
    concat(
        CASE WHEN months > 0 THEN months || 'mo' ELSE step_s || 's' END,
        CASE WHEN phase_months > 0 THEN '+' || phase_months || 'mo' END,
        CASE WHEN phase_s > 0 THEN '+' || phase_s || 's' END,
        CASE WHEN is_local = is_calendar_step THEN '' WHEN is_local THEN '-local' ELSE '-utc' END,
        getvariable('grain_suffix')
    )::VARCHAR AS grain,
    step_s::BIGINT AS step_s,
    months::INTEGER AS months,
    phase_months::INTEGER AS phase_months,
    is_local::BOOLEAN AS is_local,
    (TIMESTAMP '2000-01-01' + to_seconds(phase_s))::TIMESTAMP AS origin
FROM phases
QUALIFY row_number() OVER (
    PARTITION BY unique_id
    ORDER BY
        CASE WHEN is_kept THEN times_there ELSE 0 END DESC,
        -- A history without a clock change fits both. Then go by how its times are written, or by whose midnight they meet.
        has_wall_times AND is_local DESC,
        phase_s % least(step_s, 86400) = 0 DESC,
        is_local = is_calendar_step DESC,
        times_there DESC, phase, phase_months
) = 1
ORDER BY unique_id
