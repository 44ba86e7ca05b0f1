-- What was used, as series. The groups with the most machines have their own, and the rest share one. Usage that is
-- sampled less often than hourly makes none.
-- Grain: one row per series and bucket.
WITH groups AS (
    SELECT
        group_by, group_name,
        CASE
            WHEN group_by = 'all' OR row_number() OVER (PARTITION BY group_by ORDER BY count(*) DESC, group_name) <= getvariable('load.forecast_groups') THEN group_name
            ELSE '(others)'
        END AS series_group
    FROM machine_groups
    WHERE group_by = 'all' OR getvariable('load.forecast_groups') > 0
    GROUP BY group_by, group_name
),

totals AS (
    SELECT 'hourly' AS grain, * FROM fleet_hourly
    UNION ALL BY NAME
    SELECT 'daily' AS grain, * FROM fleet_daily
)

SELECT
    concat_ws('_', resource, 'used', grain) || CASE WHEN group_by = 'all' THEN '' ELSE '/' || group_by || '=' || series_group END AS unique_id,
    grain, resource, 'used' AS measure, group_by, series_group AS group_name, bucket_start AS ds, ds AS as_of,
    CASE WHEN bool_or(is_complete) THEN sum(used ORDER BY totals.group_name) END AS y,
    NULL::VARCHAR AS part_of, NULL::VARCHAR AS class
FROM (SELECT * REPLACE (coalesce(group_name, '') AS group_name) FROM totals) AS totals
JOIN groups USING (group_by, group_name)
WHERE (SELECT max(sampling_s) FROM fleet_spans) <= 3600
GROUP BY grain, resource, group_by, series_group, bucket_start
