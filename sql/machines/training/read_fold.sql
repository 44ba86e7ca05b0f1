-- Where the unit's fold ends its training and its validation, in buckets.
-- Grain: one row.
SELECT DISTINCT train_length::INTEGER AS train_length, fit_length::INTEGER AS fit_length
FROM fleet_horizons
WHERE metric = getvariable('metric') AND fold = getvariable('fold')
