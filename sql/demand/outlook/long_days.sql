-- The long-term forecast of what is held, with the band that holds the mean of the seven days up to each 8 times in 10.
-- Grain: one row per resource, group and day.
SELECT
    resource, group_by, coalesce(group_name, '') AS group_name, timezone(getvariable('time_zone'), day::TIMESTAMP) AS ds,
    day_mean AS held, week_mean + week_10 AS week_low, week_mean + week_90 AS week_high
FROM long_paths
JOIN series_index USING (unique_id)
WHERE is_final AND measure IN ('held', 'used')
