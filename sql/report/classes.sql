-- Recent history by class, then the forecasts of IGRU-SD's two networks.
-- Grain: one row per series and bucket.
WITH parts AS (
    SELECT unique_id, part_of, class, ds, y, false AS is_forecast FROM recent WHERE part_of IS NOT NULL
    UNION ALL
    SELECT unique_id, part_of, class, ds, yhat, true
    FROM forecasts
    JOIN series_index USING (unique_id)
    WHERE model = 'igru_sd' AND part_of IN (SELECT unique_id FROM shown) AND step <= 400
)

SELECT
    part_of AS unique_id,
    wall_ms(ds) AS time,
    is_forecast,
    max(y) FILTER (class = 'straggler') AS stragglers,
    max(y) FILTER (class = 'non_straggler') AS others
FROM parts
GROUP BY part_of, ds, is_forecast
QUALIFY max(stragglers) OVER (PARTITION BY part_of) > 0
ORDER BY part_of, ds
