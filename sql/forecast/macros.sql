-- Errors grow with the level, but do not vanish with it: they are measured against the forecast plus
-- the series' typical size.
CREATE MACRO error_scale(yhat, typical) AS abs(yhat) + typical;

-- The p-quantile of sorted errors, moved outward as split conformal prediction does for n independent
-- ones. Forecasts of one bucket from many cutoffs share most of their error, so n counts buckets.
CREATE MACRO conformal_quantile(errors, p, n) AS
    errors[least(len(errors), greatest(1, ceil(len(errors) * (0.5 + (p - 0.5) * (n + 2) / n))))::BIGINT];

-- A day's requests are the sum of its hours', and its load is their mean.
CREATE MACRO day_divisor(measure, hours) AS CASE WHEN measure = 'requested' THEN 1 ELSE hours END;
