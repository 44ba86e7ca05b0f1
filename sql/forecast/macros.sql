-- Errors grow with the level, but do not vanish with it: they are measured against the forecast plus
-- the series' typical size.
CREATE MACRO error_scale(yhat, typical) AS abs(yhat) + typical;

-- The p-quantile of sorted errors, moved outward as split conformal prediction does for n independent
-- ones. Forecasts of one bucket from many cutoffs share most of their error, so n counts buckets.
CREATE MACRO conformal_quantile(errors, p, n) AS
    errors[least(len(errors), greatest(1, ceil(len(errors) * (0.5 + (p - 0.5) * (n + 2) / n))))::BIGINT];

-- Whether so many errors can show that quantile: 19 for 0.95.
CREATE MACRO is_backed(buckets, p) AS (buckets + 1) * least(p, 1 - p) >= 1 - 1e-9;

-- Steps are pooled in bands that double: 1, 2 to 3, 4 to 7 and so on.
CREATE MACRO band_start(step) AS (1 << floor(log2(step))::INTEGER)::INTEGER;

-- Taken above the least value, so that equal ones give exactly that. The ratio shares out the weight of a member that is missing.
CREATE MACRO weighted_mean(xs, weights) AS
    list_min(xs) + coalesce(list_inner_product([x - list_min(xs) FOR x IN xs], weights) / nullif(list_sum(weights), 0), 0);

-- A day's requests are the sum of its hours', and its load is their mean.
CREATE MACRO day_divisor(measure, hours) AS CASE WHEN measure = 'requested' THEN 1 ELSE hours END;
