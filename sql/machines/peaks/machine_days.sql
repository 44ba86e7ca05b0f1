-- What each machine's local days were like. `high` is the sixth highest bucket, which tells a plateau from a spike. The
-- size is the one at the peak.
-- Grain: one row per machine, metric and day with a reading.
WITH clock AS MATERIALIZED (
    SELECT bucket_start, local_time::DATE AS day, hour(local_time)::INTEGER AS hour
    FROM (SELECT bucket_start, timezone(getvariable('time_zone'), bucket_start) AS local_time FROM (SELECT DISTINCT bucket_start FROM machine_usage))
),

days AS (
    SELECT
        machine_id, metric, day,
        max(y) AS peak,
        arg_max(bucket_start, (y, -epoch_us(bucket_start))) AS peak_at,
        max(y, 6)[-1] AS high,
        avg(y::DECIMAL(38, 9)) AS mean,
        min(y) AS low,
        max(CASE WHEN hour >= 18 THEN y END) AS evening_peak,
        arg_max(y, bucket_start) AS last,
        max(bucket_start) AS last_at,
        max(hour) AS last_hour,
        bit_count(bit_or(1 << hour)) AS hours
    FROM (FROM machine_usage JOIN clock USING (bucket_start)) UNPIVOT (y FOR metric IN (cpu, memory, disk))
    WHERE list_contains(getvariable('machines.metrics'), metric)
    GROUP BY machine_id, metric, day
)

SELECT
    days.machine_id::VARCHAR AS machine_id,
    days.metric::VARCHAR AS metric,
    day::DATE AS day,
    peak::DOUBLE AS peak,
    peak_at::TIMESTAMPTZ AS peak_at,
    high::DOUBLE AS high,
    mean::DOUBLE AS mean,
    low::DOUBLE AS low,
    evening_peak::DOUBLE AS evening_peak,
    last::DOUBLE AS last,
    last_at::TIMESTAMPTZ AS last_at,
    last_hour::INTEGER AS last_hour,
    hours::INTEGER AS hours,
    capacity::DOUBLE AS capacity,
    size::DOUBLE AS size,
    unit::VARCHAR AS unit
FROM days
ASOF JOIN machine_sizes AS sizes ON sizes.machine_id = days.machine_id AND sizes.metric = days.metric AND epoch_us(peak_at) >= from_us
ORDER BY metric, machine_id, day
