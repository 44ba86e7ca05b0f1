-- A table that is to be forecast, and has no series that can be.
SELECT format('{} gives no series to forecast.', getvariable('file')) AS message
WHERE NOT EXISTS (FROM series)
