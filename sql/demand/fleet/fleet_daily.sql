-- The same by local day, beside the sum of the machines' own peaks, which come at different times.
-- Grain: one row per day, resource and group with a reading.
WITH days AS (
    SELECT
        timezone(getvariable('time_zone'), bucket_start)::DATE AS day, resource, group_by, coalesce(group_name, '') AS group_name, unit,
        coalesce(average(CASE WHEN is_complete THEN used END), average(used)) AS used,
        max(used_peak) AS used_peak,
        count(*) FILTER (is_complete) AS hours
    FROM fleet_hourly
    GROUP BY ALL
),

sums AS (
    SELECT day, metric AS resource, group_by, group_name, sum((least(greatest(peak, 0), ceiling) * factor)::DECIMAL(38, 9)) AS sum_of_peaks, count(*) AS machines
    FROM counted_days
    JOIN machine_groups USING (machine_id)
    GROUP BY ALL
)

SELECT
    bucket_start::TIMESTAMPTZ AS bucket_start,
    resource::VARCHAR AS resource,
    group_by::VARCHAR AS group_by,
    nullif(group_name, '')::VARCHAR AS group_name,
    used::DOUBLE AS used,
    used_peak::DOUBLE AS used_peak,
    greatest(sum_of_peaks, used_peak)::DOUBLE AS sum_of_peaks,
    unit::VARCHAR AS unit,
    machines::INTEGER AS machines,
    (is_complete AND hours * greatest(1, sampling_s / 3600) >= 18)::BOOLEAN AS is_complete
FROM days
JOIN sums USING (day, resource, group_by, group_name)
JOIN buckets ON grain = 'daily' AND timezone(getvariable('time_zone'), bucket_start)::DATE = day
CROSS JOIN span
ORDER BY bucket_start, resource, group_by, group_name
