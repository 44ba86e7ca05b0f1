-- The last year's days, then the months ahead, beside what is installed and what counts as full.
-- Grain: one row per resource, group and day.
WITH loads AS (
    SELECT resource || CASE WHEN group_by = 'all' THEN '' ELSE '/' || group_by || '=' || coalesce(group_name, '(none)') END AS load, resource, group_by, coalesce(group_name, '') AS group_name, input_end
    FROM outlook
    WHERE is_picked(load)
),

days AS (
    SELECT load, bucket_start AS time, COLUMNS('^(held|used)$')
    FROM (SELECT * REPLACE (coalesce(group_name, '') AS group_name) FROM query_table(getvariable('load_table')))
    JOIN loads USING (resource, group_by, group_name)
    WHERE is_complete AND bucket_start >= input_end - to_days(CASE WHEN group_by = 'all' THEN 366 ELSE getvariable('points')::INTEGER // 2 END)
    UNION ALL BY NAME
    SELECT load, ds + INTERVAL 3 DAY AS time, mean AS expected, q10, q90
    FROM long_term
    JOIN (SELECT * REPLACE (coalesce(group_name, '') AS group_name) FROM series_index) USING (unique_id)
    JOIN loads USING (resource, group_by, group_name)
    WHERE period = 'week' AND measure IN ('held', 'used')
),

sizes AS (
    SELECT load, coalesce(from_at, '0001-01-01') AS time, installed FROM installed JOIN loads USING (resource, group_by, group_name)
)

SELECT days.*, installed, getvariable('full') * installed AS counts_as_full
FROM days
ASOF LEFT JOIN sizes USING (load, time)
QUALIFY count(*) OVER (PARTITION BY load) >= 7
ORDER BY load, days.time
