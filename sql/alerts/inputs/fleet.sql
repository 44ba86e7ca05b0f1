-- A fleet's usage, as the rules see any input.
CREATE TABLE extent AS
SELECT max(bucket_start) + to_seconds(getvariable('machines.bucket_s')) AS input_end, count(*) AS rows, 'readings' AS what FROM machine_usage;

-- A bucket counts if a tenth as many machines report as in the fullest.
CREATE VIEW known_times AS
SELECT 'input' AS subject, bucket_start AS time, getvariable('machines.bucket_s') AS step_s
FROM machine_usage
WHERE bucket_start > (SELECT input_end - INTERVAL 35 DAY FROM extent)
GROUP BY bucket_start
QUALIFY 10 * count(*) >= max(count(*)) OVER ();

CREATE VIEW IF NOT EXISTS fleet_hourly AS
SELECT NULL::TIMESTAMPTZ AS bucket_start, '' AS resource, '' AS group_by, '' AS group_name, 0.0 AS used, false AS is_complete WHERE false;

-- How much more each group used over the last day than over the week before.
CREATE VIEW changes AS
SELECT
    resource, group_by || ' ' || coalesce(group_name, '(none)') AS who,
    coalesce(avg(used::DECIMAL(38, 9)) FILTER (bucket_start >= input_end - INTERVAL 1 DAY), 0)
        - coalesce(avg(used::DECIMAL(38, 9)) FILTER (bucket_start < input_end - INTERVAL 1 DAY), 0) AS change
FROM fleet_hourly, extent
WHERE group_by <> 'all' AND bucket_start >= input_end - INTERVAL 8 DAY
GROUP BY resource, group_by, group_name;
