-- The machines that a total counts, and what a reading of each stands for. Sizes in different units do not add up, so a
-- total takes those in the best. Readings that fit no capacity are added as they are.
-- Grain: one row per machine, metric and day.
SELECT
    machine_id, metric, day, peak,
    CASE WHEN fits THEN unit ELSE 'input' END AS unit,
    CASE WHEN fits THEN size END AS size,
    CASE WHEN fits THEN size / capacity ELSE 1 END AS factor,
    -- More is a fault of the meter.
    CASE WHEN fits THEN 1.25 * capacity END AS ceiling
FROM (SELECT *, metric NOT IN (SELECT metric FROM misfits) AS fits FROM machine_days WHERE metric <> 'disk') AS days
QUALIFY NOT fits OR capacity IS NOT NULL
    AND days.unit = arg_min(days.unit, list_position(['cores', 'GiB', 'input', 'machines'], days.unit)) OVER (PARTITION BY metric)
