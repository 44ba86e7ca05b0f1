-- Forecasts that are missing, infinite or not a number.
SELECT *
FROM query_table(getvariable('table'))
WHERE yhat IS NULL OR NOT isfinite(yhat)
