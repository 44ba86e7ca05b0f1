-- Point forecasts with their quantiles, which are null where a model has no earlier errors. A series
-- gets its own: quantiles of parts, or of hours, do not add up.
-- Grain: one row per series, model, cutoff and step of the backtest and the final fold.
WITH floors AS (
    SELECT unique_id, fold, CASE WHEN min(y) >= 0 THEN 0 ELSE '-infinity'::DOUBLE END AS floor
    FROM actuals
    GROUP BY ALL
),

scaled AS (
    SELECT point.*, band.* EXCLUDE (unique_id, model, fold), floor, error_scale(yhat, typical) AS scale
    FROM (FROM point_forecasts WHERE is_listed AND fold <> 'validation') AS point
    ASOF LEFT JOIN error_quantiles AS band
        ON band.unique_id = point.unique_id AND band.model = point.model AND band.fold = point.fold
        AND point.step >= band.from_step
    LEFT JOIN floors ON floors.unique_id = point.unique_id AND floors.fold = point.fold
),

banded AS (
    SELECT *, [greatest(floor, yhat + scale * e) FOR e IN [e10, e50, e90, e95, e_capacity] IF e IS NOT NULL] AS q
    FROM scaled
)

SELECT
    unique_id, model, fold, seen, cutoff, ds, step, yhat,
    q[1]::DOUBLE AS q10,
    q[2]::DOUBLE AS q50,
    q[3]::DOUBLE AS q90,
    q[4]::DOUBLE AS q95,
    capacity_quantile,
    q[5]::DOUBLE AS capacity_level
FROM banded
ORDER BY unique_id, model, cutoff, step
