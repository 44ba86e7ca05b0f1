-- Where load is not forecast.
-- Grain: that of `series`.
FROM request_series
