-- The hours that the days of requests and load are made of.
-- Grain: one row per hour.
SELECT
    hour.ds,
    day.position AS day,
    day.ds AS day_start,
    count(*) OVER (PARTITION BY day.position) AS hours_listed,
    max(hour.ds_end) OVER (PARTITION BY day.position) = day.ds_end AS is_whole_day,
    hour(timezone(getvariable('time_zone'), hour.ds)) AS hour_of_day
FROM (FROM timeline WHERE grain = 'hourly') AS hour
ASOF JOIN (FROM timeline WHERE grain = 'daily') AS day ON hour.ds >= day.ds
WHERE EXISTS (FROM series_index WHERE measure IS NOT NULL)
ORDER BY hour.ds
