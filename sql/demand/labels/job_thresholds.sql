-- What each complete job's tasks are measured against. Times are kept as fractions of integers,
-- so a task that sits exactly on a threshold is never pushed over it by rounding.
-- Grain: one row per complete job that has tasks.
WITH peers AS (
    SELECT
        job_id,
        count(duration_us) AS tasks_run,
        sum(duration_us) AS duration_sum_us,
        -- A median or p90 of integers is a whole number of tenths.
        round(quantile_cont(duration_us * 10, CASE getvariable('labels.centre') WHEN 'p90' THEN 0.9 ELSE 0.5 END))
            ::HUGEINT AS quantile_tenths_us,
        count(length_us) AS tasks_with_usage,
        sum(length_us) AS length_sum_us,
        avg(cpu_mean::DECIMAL(38, 18)) AS cpu_mean,
        avg(memory_mean::DECIMAL(38, 18)) AS memory_mean
    FROM compared_tasks
    SEMI JOIN (FROM job_lives WHERE is_complete) USING (job_id)
    GROUP BY job_id
),

centres AS (
    SELECT
        *,
        CASE getvariable('labels.centre') WHEN 'mean' THEN duration_sum_us ELSE quantile_tenths_us END AS centre_us,
        CASE getvariable('labels.centre') WHEN 'mean' THEN tasks_run ELSE 10 END AS centre_divisor
    FROM peers
)

SELECT
    job_id,
    tasks_run::BIGINT AS tasks_run,
    duration_sum_us::DECIMAL(38, 0) AS duration_sum_us,
    (centre_us * round(getvariable('labels.multiplier') * 1e6)::HUGEINT)::DECIMAL(38, 0) AS long_tail_numerator_us,
    (centre_divisor * 1000000)::BIGINT AS long_tail_denominator,
    tasks_with_usage::BIGINT AS tasks_with_usage,
    length_sum_us::DECIMAL(38, 0) AS length_sum_us,
    cpu_mean::DOUBLE AS cpu_mean,
    memory_mean::DOUBLE AS memory_mean
FROM centres
ORDER BY job_id
