-- The last hours, then their forecast with the amount to plan for, beside what is installed.
-- Grain: one row per resource, group and hour.
WITH loads AS (
    SELECT resource || CASE WHEN group_by = 'all' THEN '' ELSE '/' || group_by || '=' || coalesce(group_name, '(none)') END AS load, resource, group_by, coalesce(group_name, '') AS group_name, input_end, level_from, level_day, level_week
    FROM outlook
    WHERE is_picked(load)
),

hours AS (
    SELECT load, bucket_start AS time, COLUMNS('^(held|queued|used)$')
    FROM (SELECT * REPLACE (coalesce(group_name, '') AS group_name) FROM query_table(getvariable('load_table')))
    JOIN loads USING (resource, group_by, group_name)
    WHERE is_complete AND bucket_start >= input_end - to_hours(CASE WHEN group_by = 'all' THEN 672 ELSE getvariable('points')::INTEGER END)
    UNION ALL BY NAME
    SELECT load, ds AS time, coalesce(mean, yhat) AS expected, q10, q90, CASE WHEN ds >= level_from AND ds < level_from + INTERVAL 7 DAY THEN
        CASE WHEN ds < level_from + INTERVAL 1 DAY THEN level_day ELSE level_week END
    END AS level
    FROM forecasts
    JOIN (SELECT * REPLACE (coalesce(group_name, '') AS group_name) FROM series_index) USING (unique_id)
    JOIN loads USING (resource, group_by, group_name)
    WHERE model = 'auto' AND measure IN ('held', 'used') AND grain = trained_grain AND step <= 400
),

sizes AS (
    SELECT load, coalesce(from_at, '0001-01-01') AS time, installed FROM installed JOIN loads USING (resource, group_by, group_name)
)

SELECT hours.*, installed
FROM hours
ASOF LEFT JOIN sizes USING (load, time)
ORDER BY load, hours.time
