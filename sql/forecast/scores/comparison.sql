-- IGRU-SD's comparison: errors over the backtest span, one step ahead and for the whole span from its
-- start, across the repeats.
-- Grain: one row per series, way to look ahead, model and kind of labels.
WITH totals AS (
    SELECT coalesce(part_of, unique_id) AS unique_id, model, labels, seed, cutoff, ds, step, sum(yhat) AS yhat
    FROM repeats
    JOIN series_index USING (unique_id)
    GROUP BY ALL
    HAVING count(part_of) IN (0, 2)
),

chosen AS (
    SELECT *, 'one step' AS ahead FROM totals WHERE step = 1
    UNION ALL
    SELECT *, 'whole span' FROM totals QUALIFY cutoff = min(cutoff) OVER (PARTITION BY unique_id)
),

runs AS (
    SELECT unique_id, ahead, model, labels, count(*) AS n, mape(y, yhat) AS mape, wape(y, yhat) AS wape
    FROM chosen
    JOIN (FROM actuals WHERE fold = 'hindsight') USING (unique_id, ds)
    GROUP BY unique_id, ahead, model, labels, seed
)

SELECT
    unique_id::VARCHAR AS unique_id,
    ahead::VARCHAR AS ahead,
    model::VARCHAR AS model,
    labels::VARCHAR AS labels,
    count(*)::INTEGER AS repeats,
    max(n)::INTEGER AS n,
    average(mape)::DOUBLE AS mape_mean,
    stddev_samp(mape ORDER BY mape)::DOUBLE AS mape_sd,
    min(mape)::DOUBLE AS mape_min,
    max(mape)::DOUBLE AS mape_max,
    average(wape)::DOUBLE AS wape_mean,
    stddev_samp(wape ORDER BY wape)::DOUBLE AS wape_sd
FROM runs
GROUP BY unique_id, ahead, model, labels
ORDER BY unique_id, ahead, model, labels
