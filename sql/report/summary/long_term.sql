-- A user's own series in the first week that ends 90 days ahead or later, or else in the last one that is forecast.
-- Grain: one row per series.
SELECT unique_id, strftime(timezone(getvariable('time_zone'), ds), '%Y-%m-%d') AS week, mean, q10, q90, is_backtested
FROM long_term
SEMI JOIN (FROM series_index WHERE measure IS NULL) USING (unique_id)
WHERE period = 'week'
QUALIFY row_number() OVER (PARTITION BY unique_id ORDER BY least(days_ahead, 90) DESC, days_ahead) = 1
ORDER BY unique_id
