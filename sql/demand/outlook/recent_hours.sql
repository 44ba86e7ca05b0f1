-- The hours that the outlook judges by: those of the last seven whole days, or with fewer, all that are complete.
-- Grain: one row per hour.
WITH days AS (
    SELECT DISTINCT timezone(getvariable('time_zone'), bucket_start)::DATE AS day FROM load_daily WHERE is_complete ORDER BY day DESC LIMIT 7
)

SELECT DISTINCT bucket_start, epoch_us(bucket_start) AS start_us
FROM load_hourly
WHERE is_complete AND group_by = 'all'
    AND (timezone(getvariable('time_zone'), bucket_start)::DATE IN (FROM days) OR (SELECT count(*) FROM days) < 7)
