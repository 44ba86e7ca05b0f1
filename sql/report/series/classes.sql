-- The latest requests by class, then the forecasts of IGRU-SD's two networks.
-- Grain: one row per series and step.
WITH parts AS (
    SELECT part_of, class, ds, arg_max_null(y, as_of) AS y, NULL AS yhat FROM series WHERE is_picked(part_of) GROUP BY ALL
    UNION ALL
    SELECT part_of, class, ds, NULL, yhat FROM forecasts JOIN series_index USING (unique_id) WHERE model = 'igru_sd' AND is_picked(part_of) AND step <= 200
)

SELECT
    part_of AS series, ds AS time,
    max(y) FILTER (class = 'straggler') AS stragglers, max(y) FILTER (class = 'non_straggler') AS others,
    max(yhat) FILTER (class = 'straggler') AS stragglers_ahead, max(yhat) FILTER (class = 'non_straggler') AS others_ahead
FROM parts
GROUP BY part_of, ds
QUALIFY max(stragglers) OVER (PARTITION BY part_of) > 0 AND row_number() OVER (PARTITION BY part_of ORDER BY ds DESC) <= 536
ORDER BY series, time
