-- The series whose values are of another size than those that their saved models were trained on: over 20 times
-- larger or smaller in the median, and outside all that the models saw. A change of unit may reach only the newest rows.
-- Grain: one row per such series.
WITH trained AS (
    SELECT
        unique_id,
        median(nullif(abs(y), 0)) AS typical,
        min(nullif(abs(y), 0)) AS least,
        max(abs(y)) AS most
    FROM trained_series
    WHERE part_of IS NULL AND y IS NOT NULL
    GROUP BY unique_id
),

today AS (
    SELECT unique_id, unnest([median(abs(y)), list_median(arg_max(abs(y), ds, 12))]) AS size
    FROM series
    -- A queue, or one group's load, may well grow that much.
    WHERE y <> 0 AND coalesce(measure <> 'queued' AND group_by = 'all', true)
    GROUP BY unique_id
),

unserved AS (
    SELECT
        unique_id,
        min(format('its values are about {:.3g}, and its models were trained on about {:.3g}', size, coalesce(typical, 0))) AS reason
    FROM trained
    JOIN today USING (unique_id)
    WHERE most = 0 OR size > greatest(20 * typical, most) OR size < least(typical / 20, least)
    GROUP BY unique_id
)

SELECT series_index.unique_id, reason, part_of IS NULL AS is_total
FROM series_index
JOIN unserved ON unserved.unique_id = coalesce(part_of, series_index.unique_id)
WHERE grain = trained_grain
ORDER BY series_index.unique_id
