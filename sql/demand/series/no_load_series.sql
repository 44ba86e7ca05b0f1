-- Stands in for `load_series` where load is not forecast.
-- Grain: no rows.
FROM request_series WHERE false
