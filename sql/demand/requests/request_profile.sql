-- The mean complete hour of the local week: IGRU-SD's hour-of-day and day-of-week patterns.
-- Grain: one row per day of week, hour of day and class that the input has a complete hour for.
WITH local_hours AS (
    SELECT *, timezone(getvariable('time_zone'), bucket_start) AS local_start
    FROM requests_hourly
    WHERE is_complete
)

SELECT
    isodow(local_start)::INTEGER AS day_of_week,
    hour(local_start)::INTEGER AS hour_of_day,
    class::VARCHAR AS class,
    count(*)::INTEGER AS hours,
    avg(submits)::DOUBLE AS submits_mean,
    avg(cpu ORDER BY bucket_start)::DOUBLE AS cpu_mean,
    avg(memory ORDER BY bucket_start)::DOUBLE AS memory_mean,
    avg(gpu ORDER BY bucket_start)::DOUBLE AS gpu_mean
FROM local_hours
GROUP BY ALL
ORDER BY day_of_week, hour_of_day, class
