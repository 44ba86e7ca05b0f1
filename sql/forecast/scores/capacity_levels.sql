-- The level that `auto` would provision, beside the rule that autoscalers use: the p90 of the trailing
-- days plus a margin, over the buckets that had ended when the forecast was made.
-- Grain: one row per series, cutoff and step.
WITH planned AS (
    SELECT forecast.*, epoch(timeline.ds_end) AS made_s
    FROM quantile_forecasts AS forecast
    JOIN series_index USING (unique_id)
    JOIN timeline ON timeline.grain = trained_grain AND timeline.ds = seen
    -- What is requested, or waits, is nothing to provision for.
    WHERE model = 'auto' AND coalesce(measure IN ('held', 'used'), true)
),

demand AS (
    -- The trailing days hold at least one bucket, however long that is.
    SELECT unique_id, y, epoch(ds_end) AS ended_s, greatest(getvariable('capacity.rule_days') * 86400, step_s) AS trailing_s
    FROM actuals
    JOIN series_index USING (unique_id)
    JOIN timeline USING (grain, ds)
    WHERE fold = 'hindsight'
),

rule AS (
    SELECT unique_id, made_s, quantile_cont(y, 0.9) AS p90
    FROM (SELECT DISTINCT unique_id, made_s FROM planned)
    JOIN demand USING (unique_id)
    WHERE ended_s <= made_s AND ended_s > made_s - trailing_s
    GROUP BY unique_id, made_s
)

SELECT
    unique_id,
    fold,
    cutoff,
    ds,
    step,
    capacity_quantile AS quantile,
    capacity_level AS level,
    (p90 + abs(p90) * getvariable('capacity.rule_margin'))::DOUBLE AS rule_level,
    buckets
FROM planned
LEFT JOIN rule USING (unique_id, made_s)
ORDER BY unique_id, cutoff, step
