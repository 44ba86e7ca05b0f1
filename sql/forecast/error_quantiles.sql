-- Quantiles and the mean of each model's earlier errors, as known when a fold was trained. Steps are pooled in
-- bands that double: 1, 2 to 3, 4 to 7 and so on.
-- Grain: one row per series, model, fold and band.
WITH known AS (
    SELECT unique_id, model, actuals.fold, ds, step, y, yhat
    FROM point_forecasts AS past
    JOIN actuals USING (unique_id, ds)
    WHERE past.fold <> 'final' AND actuals.fold IN ('backtest', 'final')
),

sizes AS (
    SELECT unique_id, fold, avg(abs(y) ORDER BY ds) AS typical FROM actuals GROUP BY ALL
),

bands AS (
    SELECT
        unique_id, model, fold, typical,
        1 << floor(log2(step))::INTEGER AS from_step,
        count(DISTINCT ds) AS buckets,
        list_sort(list(coalesce((y - yhat) / nullif(error_scale(yhat, typical), 0), 0))) AS errors,
        total(y - yhat) / nullif(total(error_scale(yhat, typical)), 0) AS mean_error
    FROM known
    JOIN sizes USING (unique_id, fold)
    GROUP BY unique_id, model, fold, typical, from_step
    -- The last band may be reached from only a few cutoffs. The band before it then stands in.
    QUALIFY 2 * buckets >= max(buckets) OVER (PARTITION BY unique_id, model, fold)
)

SELECT
    unique_id::VARCHAR AS unique_id,
    model::VARCHAR AS model,
    fold::VARCHAR AS fold,
    from_step::INTEGER AS from_step,
    buckets::INTEGER AS buckets,
    typical::DOUBLE AS typical,
    conformal_quantile(errors, 0.1, buckets)::DOUBLE AS e10,
    conformal_quantile(errors, 0.5, buckets)::DOUBLE AS e50,
    conformal_quantile(errors, 0.9, buckets)::DOUBLE AS e90,
    conformal_quantile(errors, 0.95, buckets)::DOUBLE AS e95,
    getvariable('capacity.quantile')::DOUBLE AS capacity_quantile,
    conformal_quantile(errors, getvariable('capacity.quantile'), buckets)::DOUBLE AS e_capacity,
    -- Only the errors' skew says how far the mean lies from a median. Their middle follows the last weeks' drift.
    CASE WHEN list_contains(getvariable('median_models'), model) THEN coalesce(mean_error - list_median(errors), 0) ELSE 0 END::DOUBLE AS e_mean
FROM bands
ORDER BY unique_id, model, fold, from_step
