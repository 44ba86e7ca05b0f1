-- L-PAW's comparison: error pooled over machines, its distribution over them, and the cost of training.
-- Grain: one row per metric, horizon and model.
WITH pooled AS (
    SELECT
        metric, horizon_s, model,
        total(mse * n) / sum(n) AS pooled_mse,
        quantile_cont(mse, [0.1, 0.5, 0.9]) AS spread,
        total(upper_coverage * n) / sum(n) AS covered,
        count(*) AS machines
    FROM machine_scores
    GROUP BY metric, horizon_s, model
),

training AS (
    SELECT metric, model, count(*) AS epochs, avg(seconds) AS epoch_s FROM unit_epochs WHERE fold = 'test' GROUP BY ALL
)

SELECT
    metric::VARCHAR AS metric,
    horizon_s::INTEGER AS horizon_s,
    model::VARCHAR AS model,
    pooled_mse::DOUBLE AS mse,
    (pooled_mse / nullif(max(pooled_mse) FILTER (model = 'naive') OVER (PARTITION BY metric, horizon_s), 0))::DOUBLE AS vs_naive,
    spread[1]::DOUBLE AS mse_p10,
    spread[2]::DOUBLE AS mse_p50,
    spread[3]::DOUBLE AS mse_p90,
    covered::DOUBLE AS upper_coverage,
    machines::INTEGER AS machines,
    epochs::INTEGER AS epochs,
    epoch_s::DOUBLE AS epoch_s,
    (pooled_mse / nullif(min(pooled_mse) FILTER (model IN ('naive', 'mean', 'ridge')) OVER (PARTITION BY metric, horizon_s), 0))::DOUBLE AS vs_baseline,
    (model LIKE '%hindsight')::BOOLEAN AS is_hindsight
FROM pooled
LEFT JOIN training USING (metric, model)
ORDER BY metric, horizon_s, mse, model
