-- How the buckets of each grain of series are spaced. See `bucket_at`.
-- Grain: one row per grain.
SELECT
    grain::VARCHAR AS grain,
    CASE grain WHEN '5min' THEN 300 WHEN 'hourly' THEN 3600 ELSE 86400 END::BIGINT AS step_s,
    0::INTEGER AS months,
    0::INTEGER AS phase_months,
    (grain = 'daily')::BOOLEAN AS is_local,
    timezone(CASE grain WHEN 'daily' THEN getvariable('time_zone') ELSE 'UTC' END, min(bucket_start))::TIMESTAMP AS origin,
    0::BIGINT AS first_n,
    (count(*) - 1)::BIGINT AS last_n,
    -- The grain whose models forecast this one.
    CASE WHEN grain = 'daily' AND getvariable('forecast.daily') = 'sum' THEN 'hourly' ELSE grain END::VARCHAR AS trained_grain
FROM series_buckets
GROUP BY grain
ORDER BY grain
