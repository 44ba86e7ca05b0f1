-- load_hourly and load_daily, by the variable `grain`.
-- Grain: one row per bucket, resource and group.
SELECT
    bucket_start::TIMESTAMPTZ AS bucket_start,
    resource::VARCHAR AS resource,
    group_by::VARCHAR AS group_by,
    nullif(group_name, '')::VARCHAR AS group_name,
    held::DOUBLE AS held,
    held_peak::DOUBLE AS held_peak,
    queued::DOUBLE AS queued,
    used::DOUBLE AS used,
    is_complete::BOOLEAN AS is_complete,
    is_approximate::BOOLEAN AS is_approximate
FROM load_areas
WHERE grain = getvariable('grain')
ORDER BY bucket_start, resource, group_by, group_name
