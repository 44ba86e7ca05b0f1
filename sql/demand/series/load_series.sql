-- What was held and queued, with every value that each bucket has had. That an attempt was suspended is known once it
-- has ended, and only then lowers its buckets.
-- Grain: one row per series, bucket (ds) and bucket from whose end the value holds (as_of).
WITH changes AS (
    SELECT grain, resource, group_by, group_name, measure, bucket_start AS ds, bucket_start AS as_of, area
    FROM load_areas UNPIVOT INCLUDE NULLS (area FOR measure IN (held_area AS 'held', queued_area AS 'queued'))
    UNION ALL
    SELECT
        losses.grain, resource, group_by, group_name, 'held', losses.bucket_start,
        -- One that ends after the last bucket is dated in the next, where no cutoff sees it.
        CASE WHEN known_us <= epoch_us(bucket_end) THEN known.bucket_start ELSE bucket_end END,
        -lost_area
    FROM load_losses AS losses
    ASOF JOIN series_buckets AS known ON known.grain = losses.grain AND known_us > epoch_us(known.bucket_start)
),

versions AS (
    SELECT
        grain, resource, measure, group_by, series_group, ds, as_of,
        mean_of(
            sum(sum(area::HUGEINT)) OVER (PARTITION BY grain, resource, measure, group_by, series_group, ds ORDER BY as_of),
            any_value(width_us)
        ) AS y
    FROM changes
    JOIN forecast_groups USING (resource, group_by, group_name)
    JOIN (SELECT grain, bucket_start AS ds, epoch_us(bucket_end) - epoch_us(bucket_start) AS width_us FROM series_buckets) USING (grain, ds)
    GROUP BY grain, resource, measure, group_by, series_group, ds, as_of
)

SELECT
    concat_ws('_', resource, measure, grain) || CASE WHEN group_by = 'all' THEN '' ELSE '/' || group_by || '=' || series_group END AS unique_id,
    grain, resource, measure, group_by, series_group AS group_name, ds, as_of, y
FROM versions
QUALIFY count(y) OVER (PARTITION BY unique_id) > 0
