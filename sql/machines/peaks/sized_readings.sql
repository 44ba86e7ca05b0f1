-- A bucket that straddles midnight counts on the later day, so that no day holds anything from after its end.
CREATE MACRO local_end(bucket_start) AS timezone(getvariable('time_zone'), bucket_start + to_seconds(getvariable('machines.bucket_s') - 1));

-- Grain: one row per machine, metric and bucket with a reading. A sample within the bucket may be what showed a new size.
CREATE VIEW sized_readings AS
SELECT readings.*, coalesce(ratio, 1) AS ratio
FROM (FROM machine_usage UNPIVOT (y FOR metric IN (cpu, memory, disk))) AS readings
LEFT JOIN (
    SELECT machine_id, metric, ratio, to_timestamp(unnest(range(from_us // 1000000 // step_s, until_us // 1000000 // step_s)) * step_s) AS bucket_start
    FROM resizes, (SELECT getvariable('machines.bucket_s')::BIGINT AS step_s)
) USING (machine_id, metric, bucket_start);
