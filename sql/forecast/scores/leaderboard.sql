-- Each model over all steps of the backtest, and against the naive forecasts and `auto`. Under 1 beats them. Someone else's
-- model is compared on the cutoffs and buckets that it shares with the backtest.
-- Grain: one row per series and model.
WITH own AS (
    SELECT
        unique_id, model, false AS is_outside, count(*) AS n, mae(y, yhat) AS mae, mape(y, yhat) AS mape, wape(y, yhat) AS wape,
        coverage(y, q90) AS coverage_q90
    FROM backtests
    WHERE y IS NOT NULL
    GROUP BY unique_id, model
),

outside AS (
    SELECT
        unique_id, theirs.model AS name, ours.model AS yardstick, count(*) AS n, mae(ours.y, ours.yhat) AS yardstick_mae,
        mae(ours.y, theirs.yhat) AS mae, mape(ours.y, theirs.yhat) AS mape, wape(ours.y, theirs.yhat) AS wape
    FROM outside_forecasts AS theirs
    JOIN backtests AS ours USING (unique_id, cutoff, ds)
    WHERE ours.y IS NOT NULL AND ours.model IN ('auto', 'naive', 'seasonal_naive')
    GROUP BY ALL
),

compared AS (
    SELECT
        *,
        mae / nullif(max(mae) FILTER (model = 'naive') OVER series, 0) AS vs_naive,
        mae / nullif(max(mae) FILTER (model = 'seasonal_naive') OVER series, 0) AS vs_seasonal_naive,
        mae / nullif(max(mae) FILTER (model = 'auto') OVER series, 0) AS vs_auto
    FROM own
    LEFT JOIN (SELECT unique_id, model, total(n * crps) / sum(n) AS crps FROM step_crps GROUP BY ALL) USING (unique_id, model)
    WINDOW series AS (PARTITION BY unique_id)
    UNION ALL BY NAME
    SELECT
        unique_id,
        CASE WHEN list_contains(getvariable('our_models'), name) THEN 'outside/' || name ELSE name END AS model,
        true AS is_outside,
        arg_max(COLUMNS(['n', 'mae', 'mape', 'wape']), n),
        max(outside.mae / nullif(yardstick_mae, 0)) FILTER (yardstick = 'naive') AS vs_naive,
        max(outside.mae / nullif(yardstick_mae, 0)) FILTER (yardstick = 'seasonal_naive') AS vs_seasonal_naive,
        max(outside.mae / nullif(yardstick_mae, 0)) FILTER (yardstick = 'auto') AS vs_auto
    FROM outside
    GROUP BY unique_id, name
)

SELECT
    unique_id::VARCHAR AS unique_id,
    model::VARCHAR AS model,
    n::INTEGER AS n,
    mae::DOUBLE AS mae,
    mape::DOUBLE AS mape,
    wape::DOUBLE AS wape,
    vs_naive::DOUBLE AS vs_naive,
    vs_seasonal_naive::DOUBLE AS vs_seasonal_naive,
    coverage_q90::DOUBLE AS coverage_q90,
    crps::DOUBLE AS crps,
    vs_auto::DOUBLE AS vs_auto,
    is_outside::BOOLEAN AS is_outside
FROM compared
ORDER BY unique_id, mae, model
