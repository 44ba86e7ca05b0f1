-- Infers each series' step: its most common distance between times, which within a tenth of a
-- customary step is taken for that one. Its buckets sit where most of its times do.
-- Grain: one row per readable series with at least two times.
WITH times AS (
    SELECT DISTINCT unique_id, sampled_at, timezone(getvariable('time_zone'), sampled_at) AS wall_time
    FROM samples
    ANTI JOIN (FROM samples WHERE problem IS NOT NULL) USING (unique_id)
),

customary (step_s, months) AS (
    SELECT unnest([10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 10800, 21600, 43200, 86400, 604800]), 0
    UNION ALL
    SELECT months * 2629746, months FROM unnest([1, 3, 12]) AS lengths (months)
),

distances AS (
    SELECT unique_id, epoch(sampled_at) - lag(epoch(sampled_at)) OVER (PARTITION BY unique_id ORDER BY sampled_at) AS distance_s
    FROM times
),

steps AS (
    SELECT
        unique_id,
        coalesce(getvariable('source.step_s')::BIGINT, customary.step_s, greatest(round(distance_s), 1))::BIGINT AS step,
        CASE WHEN getvariable('source.step_s') IS NULL THEN coalesce(months, 0) ELSE 0 END AS step_months
    FROM distances
    LEFT JOIN customary ON abs(distance_s - customary.step_s) <= 0.1 * customary.step_s
    WHERE distance_s IS NOT NULL
    GROUP BY unique_id, step, step_months
    QUALIFY row_number() OVER (PARTITION BY unique_id ORDER BY count(*) DESC, step) = 1
),

phases AS (
    -- Seconds from 2000-01-01 to a bucket's start. For months it is the day, where 31 stands for the last.
    SELECT
        unique_id, step, step_months,
        CASE WHEN step_months > 0 THEN (month(wall_time) - 1) % step_months ELSE 0 END AS phase_months,
        CASE
            WHEN step_months > 0 THEN epoch(wall_time::TIME)
                + 86400 * CASE WHEN wall_time::DATE = last_day(wall_time) THEN 30 ELSE day(wall_time) - 1 END
            ELSE fmod(epoch(CASE WHEN step % 86400 = 0 THEN wall_time ELSE sampled_at::TIMESTAMP END) - 946684800, step)
        END::BIGINT AS phase,
        count(*) AS times_there,
        -- Times that keep to no phase go into buckets aligned with the clock.
        CASE WHEN 2 * times_there >= sum(count(*)) OVER (PARTITION BY unique_id) THEN phase ELSE 0 END AS phase_s
    FROM times
    JOIN steps USING (unique_id)
    GROUP BY unique_id, step, step_months, phase_months, phase
    QUALIFY row_number() OVER (PARTITION BY unique_id ORDER BY times_there DESC, phase, phase_months) = 1
)

SELECT
    unique_id::VARCHAR AS unique_id,
    concat(
        CASE WHEN step_months > 0 THEN step_months || 'mo' ELSE step || 's' END,
        CASE WHEN phase_months > 0 THEN '+' || phase_months || 'mo' END,
        CASE WHEN phase_s > 0 THEN '+' || phase_s || 's' END
    )::VARCHAR AS grain,
    step::BIGINT AS step_s,
    step_months::INTEGER AS months,
    phase_months::INTEGER AS phase_months,
    (TIMESTAMP '2000-01-01' + to_seconds(phase_s))::TIMESTAMP AS origin
FROM phases
ORDER BY unique_id
