-- Series that cannot be placed on a timeline, each with its first problem.
-- Grain: one row per series.
WITH problems AS (
    SELECT unique_id, arg_min(problem, ordinal) AS problem FROM kept_samples GROUP BY unique_id
),

gaps AS (
    SELECT
        unique_id, n,
        n - lag(n) OVER in_order - 1 AS gap_buckets,
        lag(n) OVER in_order - first(n) OVER in_order + 1 AS history_buckets,
        row_number() OVER in_order - 1 AS values_before,
        count(*) OVER (PARTITION BY unique_id) - values_before AS values_after
    FROM bucket_values
    WHERE y IS NOT NULL
    WINDOW in_order AS (PARTITION BY unique_id ORDER BY n)
),

strays AS (
    -- A forecast starts from the last value, so a mistyped date would move all of it.
    SELECT unique_id, min(strftime(clock_time(true, bucket_at(spec, n)), '%Y-%m-%d %H:%M')) AS stray_time
    FROM gaps
    JOIN grids AS spec USING (unique_id)
    WHERE gap_buckets > history_buckets AND values_after <= 5 AND values_after < values_before
    GROUP BY unique_id
),

spans AS (
    SELECT
        unique_id,
        greatest(max(n), median(max(n)) OVER same_grain) - least(min(n) FILTER (NOT is_too_old), median(max(n)) OVER same_grain) AS buckets
    FROM bucket_values
    ANTI JOIN strays USING (unique_id)
    GROUP BY unique_id, grain
    WINDOW same_grain AS (PARTITION BY grain)
)

SELECT
    unique_id::VARCHAR AS unique_id,
    CASE
        WHEN problem IS NOT NULL THEN problem
        WHEN step_s IS NULL THEN 'too short: it has only one time, so it has no step'
        WHEN stray_time IS NOT NULL THEN format(
            'its last values, from {} on, follow a gap longer than all its history. Correct the date, or remove those rows',
            stray_time
        )
        WHEN buckets IS NULL THEN format(
            'its step is {} days, and the limit is a year. Look for a stray date, or set a shorter {}',
            step_s // 86400, getvariable('step_setting')
        )
        WHEN buckets > 200000 THEN format(
            'it reaches over {} buckets, and the limit is 200000. Look for a stray date, or set a longer {}',
            buckets::BIGINT, getvariable('step_setting')
        )
    END::VARCHAR AS reason
FROM problems
LEFT JOIN steps USING (unique_id)
LEFT JOIN strays USING (unique_id)
LEFT JOIN spans USING (unique_id)
WHERE reason IS NOT NULL
ORDER BY unique_id
