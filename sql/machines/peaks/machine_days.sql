-- Each machine's days, with the size that it had at the day's end.
-- Grain: one row per machine, metric and day with a reading.
WITH ends AS MATERIALIZED (
    SELECT day, epoch_us(timezone(getvariable('time_zone'), (day + 1)::TIMESTAMP)) AS end_us FROM (SELECT DISTINCT day FROM usage_days)
),

sizes AS (
    SELECT *, lead(from_us) OVER (PARTITION BY machine_id, metric ORDER BY from_us) AS until_us FROM machine_sizes
)

SELECT days.*, capacity, size, unit
FROM usage_days AS days
JOIN ends USING (day)
JOIN sizes USING (machine_id, metric)
WHERE end_us > from_us AND coalesce(end_us <= until_us, true)
ORDER BY metric, machine_id, day
