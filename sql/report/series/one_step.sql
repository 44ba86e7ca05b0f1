-- The end of the backtest, one step ahead.
-- Grain: one row per series and step.
SELECT
    unique_id AS series, ds AS time, any_value(y) AS actual,
    max(yhat) FILTER (model = 'auto') AS auto, max(yhat) FILTER (model = 'igru_sd') AS igru_sd,
    abs(igru_sd / nullif(actual, 0) - 1) AS igru_sd_error
FROM backtests
WHERE is_picked(unique_id) AND step = 1
GROUP BY unique_id, ds
QUALIFY row_number() OVER (PARTITION BY unique_id ORDER BY ds DESC) <= 168
ORDER BY series, time
