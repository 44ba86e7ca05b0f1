-- The sizes of the machines that reported on a day or the one before, added up.
-- Grain: one row per resource, group and change.
WITH present AS (
    SELECT machine_id, metric, day + later AS day, arg_min(size, later) AS size
    FROM counted_days, (VALUES (0), (1)) AS days (later)
    WHERE counted_days.day + later <= (SELECT max(day) FROM counted_days)
    GROUP BY ALL
)

SELECT
    metric AS resource, group_by, group_name,
    sum(size::DECIMAL(38, 9))::DOUBLE AS installed,
    epoch_us(timezone(getvariable('time_zone'), day::TIMESTAMP)) AS from_us
FROM present
JOIN machine_groups USING (machine_id)
GROUP BY metric, group_by, group_name, day
QUALIFY installed IS DISTINCT FROM lag(installed) OVER (PARTITION BY metric, group_by, group_name ORDER BY day)
