-- The end of the backtest, one step ahead.
-- Grain: one row per series and bucket.
SELECT
    unique_id,
    wall_ms(ds) AS time,
    any_value(y) AS actual,
    max(yhat) FILTER (model = 'auto') AS auto,
    max(yhat) FILTER (model = 'igru_sd') AS igru_sd
FROM backtests
SEMI JOIN shown USING (unique_id)
WHERE step = 1
GROUP BY unique_id, ds
QUALIFY row_number() OVER (PARTITION BY unique_id ORDER BY ds DESC) <= 168
ORDER BY unique_id, ds
