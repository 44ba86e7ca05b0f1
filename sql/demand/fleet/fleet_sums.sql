-- What the fleet and each group of it used in one batch of days. A machine counts with the mean of its readings in the
-- hour, so one that it missed is no dip.
-- Grain: one row per hour, resource and group with a reading.
WITH clock AS MATERIALIZED (
    SELECT readings.bucket_start, hours.bucket_start AS hour, local_end(readings.bucket_start)::DATE AS day
    FROM (SELECT DISTINCT bucket_start FROM machine_usage) AS readings
    ASOF JOIN (FROM buckets WHERE grain = 'hourly') AS hours ON readings.bucket_start >= hours.bucket_start
    JOIN usage_day_plan ON batch = getvariable('batch') AND timezone(getvariable('time_zone'), hours.bucket_start)::DATE - batch::DATE BETWEEN 0 AND days - 1
),

amounts AS MATERIALIZED (
    SELECT machine_id, metric, hour, bucket_start, (least(y, ceiling) * ratio * factor)::DECIMAL(38, 9) AS amount
    FROM sized_readings
    JOIN clock USING (bucket_start)
    JOIN (FROM counted_days SEMI JOIN clock USING (day)) USING (machine_id, metric, day)
    -- Exports mark a missing reading with -1.
    WHERE y >= 0 OR ceiling IS NULL
),

means AS (
    SELECT metric, group_by, group_name, hour, sum(amount) AS used, count(*) AS machines
    FROM (SELECT machine_id, metric, hour, avg(amount)::DECIMAL(38, 9) AS amount FROM amounts GROUP BY ALL)
    JOIN machine_groups USING (machine_id)
    GROUP BY ALL
),

peaks AS (
    SELECT metric, group_by, group_name, hour, max(amount) AS used_peak
    FROM (SELECT metric, group_by, group_name, hour, bucket_start, sum(amount) AS amount FROM amounts JOIN machine_groups USING (machine_id) GROUP BY ALL)
    GROUP BY ALL
)

SELECT
    hour::TIMESTAMPTZ AS bucket_start,
    metric::VARCHAR AS resource,
    group_by::VARCHAR AS group_by,
    nullif(group_name, '')::VARCHAR AS group_name,
    used::DOUBLE AS used,
    greatest(used, used_peak)::DOUBLE AS used_peak,
    unit::VARCHAR AS unit,
    machines::INTEGER AS machines
FROM means
JOIN peaks USING (metric, group_by, group_name, hour)
JOIN (SELECT DISTINCT metric, unit FROM counted_days) USING (metric)
ORDER BY bucket_start, resource, group_by, group_name
