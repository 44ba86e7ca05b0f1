-- Point forecasts with their quantiles and means, which are null where a model has no earlier errors. A series gets
-- its own quantiles, since those of parts or hours do not add up. Means do, and are made to.
-- Grain: one row per series, model, cutoff and step of the backtest and the final fold.
WITH scaled AS (
    SELECT point.*, band.* EXCLUDE (unique_id, model, fold, calibrated_at, from_step), floor, error_scale(yhat, band.typical) AS scale
    FROM (FROM point_forecasts WHERE is_listed AND fold <> 'validation') AS point
    LEFT JOIN cutoff_quantiles AS band
        ON band.unique_id = point.unique_id AND band.model = point.model AND from_step = band_start(step)
        AND CASE band.fold WHEN 'backtest' THEN band.calibrated_at ELSE -1 END = CASE point.fold WHEN 'backtest' THEN point.calibrated_at ELSE -1 END
    LEFT JOIN series_sizes AS sizes ON sizes.unique_id = point.unique_id AND sizes.fold = point.fold
),

banded AS MATERIALIZED (
    SELECT
        unique_id, model, fold, seen, cutoff, ds, step, yhat, buckets, capacity_quantile,
        CASE WHEN scale IS NOT NULL THEN greatest(floor, yhat + scale * COLUMNS('^e(\d.*)')) END AS 'q\1',
        CASE WHEN scale IS NOT NULL THEN greatest(floor, yhat + scale * e_capacity) END AS capacity_level,
        CASE WHEN e_mean IS NOT NULL THEN greatest(floor, yhat + scale * e_mean) END AS own_mean,
        actual.y,
        CASE WHEN actual.y IS NOT NULL THEN crps(actual.y, [greatest(floor, yhat + scale * e) FOR e IN deciles]) END AS crps
    FROM scaled
    LEFT JOIN (SELECT unique_id, ds, y FROM actuals WHERE fold = 'hindsight' AND NOT is_event) AS actual USING (unique_id, ds)
),

grouped AS (
    SELECT unique_id, whole_id, group_by, groups, model, seen, ds, own_mean
    FROM banded
    JOIN (
        SELECT
            unique_id, group_by,
            max(unique_id) FILTER (group_by = 'all') OVER (PARTITION BY resource, measure, grain) AS whole_id,
            count(*) OVER (PARTITION BY resource, measure, grain, group_by) AS groups
        FROM series_index
        WHERE grain = trained_grain AND measure <> 'requested'
    ) USING (unique_id)
    WHERE group_by <> 'all'
),

shares AS MATERIALIZED (
    -- The whole's mean is the steadier, so its groups share it out by their own.
    SELECT grouped.unique_id, model, seen, ds, whole.own_mean * coalesce(grouped.own_mean / nullif(sums.all_groups, 0), 0 * grouped.own_mean) AS shared_mean
    FROM grouped
    JOIN (
        SELECT whole_id, group_by, model, seen, ds, total(own_mean) AS all_groups
        FROM grouped
        GROUP BY ALL
        -- The others must not take over the load of a group without a forecast.
        HAVING count(own_mean) = any_value(groups)
    ) AS sums USING (whole_id, group_by, model, seen, ds)
    JOIN (SELECT unique_id AS whole_id, model, seen, ds, own_mean FROM banded) AS whole USING (whole_id, model, seen, ds)
),

days AS (
    SELECT
        daily.unique_id, model, seen, day_start AS ds,
        CASE WHEN count(mean) = count(*) THEN total(mean) / day_divisor(any_value(daily.measure), count(*)) END AS day_mean
    FROM (SELECT unique_id, model, seen, ds, coalesce(shared_mean, own_mean) AS mean FROM banded LEFT JOIN shares USING (unique_id, model, seen, ds)) AS hourly
    JOIN (FROM series_index WHERE grain <> trained_grain) AS daily ON daily.trained_id = hourly.unique_id
    JOIN summed_hours USING (ds)
    WHERE seen IN (SELECT seen FROM banded SEMI JOIN (FROM series_index WHERE grain <> trained_grain) USING (unique_id))
    GROUP BY daily.unique_id, model, seen, day_start
)

SELECT
    unique_id, model, fold, seen, cutoff, ds, step, yhat, COLUMNS('^q\d'),
    coalesce(day_mean, shared_mean, own_mean)::DOUBLE AS mean,
    capacity_quantile, capacity_level,
    coalesce(buckets, 0) AS buckets, y, crps
FROM banded
LEFT JOIN shares USING (unique_id, model, seen, ds)
LEFT JOIN days USING (unique_id, model, seen, ds)
ORDER BY unique_id, model, cutoff, step
