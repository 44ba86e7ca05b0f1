-- Point forecasts with their quantiles and means, which are null where a model has no earlier errors. A series gets
-- its own quantiles, since those of parts or hours do not add up. Means do, and are made to.
-- Grain: one row per series, model, cutoff and step of the backtest and the final fold.
WITH floors AS (
    SELECT unique_id, fold, CASE WHEN min(y) >= 0 THEN 0 ELSE '-infinity'::DOUBLE END AS floor
    FROM actuals
    GROUP BY ALL
),

scaled AS (
    SELECT point.*, band.* EXCLUDE (unique_id, model, fold), floor, error_scale(yhat, typical) AS scale
    FROM (FROM point_forecasts WHERE is_listed AND fold <> 'validation') AS point
    -- The first release saved no mean errors.
    ASOF LEFT JOIN (FROM error_quantiles UNION ALL BY NAME SELECT NULL::DOUBLE AS e_mean WHERE false) AS band
        ON band.unique_id = point.unique_id AND band.model = point.model AND band.fold = point.fold
        AND point.step >= band.from_step
    LEFT JOIN floors ON floors.unique_id = point.unique_id AND floors.fold = point.fold
),

banded AS MATERIALIZED (
    SELECT
        unique_id, model, fold, seen, cutoff, ds, step, yhat, capacity_quantile,
        [greatest(floor, yhat + scale * e) FOR e IN [e10, e50, e90, e95, e_capacity] IF e IS NOT NULL] AS q,
        CASE WHEN e_mean IS NOT NULL THEN greatest(floor, yhat + scale * e_mean) END AS own_mean
    FROM scaled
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

shares AS (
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

means AS MATERIALIZED (
    SELECT banded.*, coalesce(shared_mean, own_mean) AS mean FROM banded LEFT JOIN shares USING (unique_id, model, seen, ds)
),

days AS (
    SELECT
        daily.unique_id, model, seen, day_start AS ds,
        CASE WHEN count(mean) = count(*) THEN total(mean) / day_divisor(any_value(daily.measure), count(*)) END AS day_mean
    FROM means AS hourly
    JOIN (FROM series_index WHERE grain <> trained_grain) AS daily ON daily.trained_id = hourly.unique_id
    JOIN summed_hours USING (ds)
    WHERE seen IN (SELECT seen FROM banded SEMI JOIN (FROM series_index WHERE grain <> trained_grain) USING (unique_id))
    GROUP BY daily.unique_id, model, seen, day_start
)

SELECT
    unique_id, model, fold, seen, cutoff, ds, step, yhat,
    q[1]::DOUBLE AS q10,
    q[2]::DOUBLE AS q50,
    q[3]::DOUBLE AS q90,
    q[4]::DOUBLE AS q95,
    coalesce(day_mean, mean)::DOUBLE AS mean,
    capacity_quantile,
    q[5]::DOUBLE AS capacity_level
FROM means
LEFT JOIN days USING (unique_id, model, seen, ds)
ORDER BY unique_id, model, cutoff, step
