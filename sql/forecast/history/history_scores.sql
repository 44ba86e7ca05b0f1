-- How each earlier run's forecasts have turned out so far.
-- Grain: one row per run, series and model with an actual.
WITH pooled AS (
    SELECT
        input_end, unique_id, model, count(*) AS n, mae(y, yhat) AS mae, wape(y, yhat) AS wape,
        coverage(y, q90) AS coverage_q90, 1 - coverage(y, level) AS short_share
    FROM forecast_history
    WHERE y IS NOT NULL
    GROUP BY input_end, unique_id, model
)

SELECT
    input_end::TIMESTAMPTZ AS input_end,
    unique_id::VARCHAR AS unique_id,
    model::VARCHAR AS model,
    n::INTEGER AS n,
    mae::DOUBLE AS mae,
    wape::DOUBLE AS wape,
    (mae / nullif(max(mae) FILTER (model = 'naive') OVER run, 0))::DOUBLE AS vs_naive,
    (mae / nullif(max(mae) FILTER (model = 'seasonal_naive') OVER run, 0))::DOUBLE AS vs_seasonal_naive,
    coverage_q90::DOUBLE AS coverage_q90,
    short_share::DOUBLE AS short_share
FROM pooled
WINDOW run AS (PARTITION BY input_end, unique_id)
ORDER BY input_end, unique_id, model
