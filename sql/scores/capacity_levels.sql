-- The level that `auto` would provision, beside the rule that autoscalers use: the p90 of the trailing
-- days plus a margin, over the buckets that had ended when the forecast was made.
-- Grain: one row per series, cutoff and step.
WITH trailing_p90 AS (
    SELECT
        unique_id,
        ds_end,
        quantile_cont(y, 0.9) OVER (
            PARTITION BY unique_id ORDER BY epoch(ds)
            RANGE BETWEEN getvariable('capacity.rule_days') * 86400 - 1 PRECEDING AND CURRENT ROW
        ) AS p90
    FROM actuals
    JOIN series_index USING (unique_id)
    JOIN timeline USING (grain, ds)
    WHERE fold = 'hindsight' AND part_of IS NULL
),

planned AS (
    SELECT forecast.*, timeline.ds_end AS made_at
    FROM quantile_forecasts AS forecast
    JOIN series_index USING (unique_id)
    JOIN timeline ON timeline.grain = trained_grain AND timeline.ds = seen
    WHERE model = 'auto'
)

SELECT
    planned.unique_id,
    fold,
    cutoff,
    ds,
    step,
    capacity_quantile AS quantile,
    capacity_level AS level,
    (p90 + abs(p90) * getvariable('capacity.rule_margin'))::DOUBLE AS rule_level
FROM planned
ASOF LEFT JOIN trailing_p90 ON trailing_p90.unique_id = planned.unique_id AND made_at >= ds_end
ORDER BY planned.unique_id, cutoff, step
