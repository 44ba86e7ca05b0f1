-- What the local days of one batch were like on each machine, at the size that it had when each ended.
-- `high` is the sixth highest bucket, which tells a plateau from a spike.
-- Grain: one row per machine, metric and day with a reading.
WITH clock AS MATERIALIZED (
    SELECT bucket_start, local_time::DATE AS day, hour(local_time)::INTEGER AS hour
    FROM (SELECT bucket_start, local_end(bucket_start) AS local_time FROM (SELECT DISTINCT bucket_start FROM machine_usage))
    JOIN usage_day_plan ON batch = getvariable('batch') AND local_time::DATE - batch::DATE BETWEEN 0 AND days - 1
)

SELECT
    machine_id::VARCHAR AS machine_id,
    metric::VARCHAR AS metric,
    day::DATE AS day,
    max(y)::DOUBLE AS peak,
    arg_max(bucket_start, (y, -epoch_us(bucket_start)))::TIMESTAMPTZ AS peak_at,
    max(y, 6)[-1]::DOUBLE AS high,
    avg(y::DECIMAL(38, 9))::DOUBLE AS mean,
    min(y)::DOUBLE AS low,
    max(CASE WHEN hour >= 18 THEN y END)::DOUBLE AS evening_peak,
    arg_max(y, bucket_start)::DOUBLE AS last,
    max(bucket_start)::TIMESTAMPTZ AS last_at,
    max(hour)::INTEGER AS last_hour,
    bit_count(bit_or(1 << hour))::INTEGER AS hours
FROM (SELECT * REPLACE (y * ratio AS y) FROM sized_readings)
JOIN clock USING (bucket_start)
WHERE list_contains(getvariable('machines.metrics'), metric)
GROUP BY machine_id, metric, day
ORDER BY metric, machine_id, day
