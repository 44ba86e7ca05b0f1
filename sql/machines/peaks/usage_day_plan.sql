-- Cuts the usage into batches of whole local days, each about as long as one of its own.
-- Grain: one row per batch.
WITH spans AS (
    SELECT
        batch AS unit,
        timezone(getvariable('time_zone'), make_timestamptz(min(from_us)))::DATE - DATE '1970-01-01' AS first_day,
        timezone(getvariable('time_zone'), make_timestamptz(max(until_us) + getvariable('machines.bucket_s')::BIGINT * 1000000))::DATE - DATE '1970-01-01' AS last_day,
        ceil(max(max(until_us) - min(from_us)) OVER () / 86400e6)::INTEGER AS days
    FROM usage_batches
    SEMI JOIN usage_plan USING (batch)
    GROUP BY batch
)

SELECT
    (DATE '1970-01-01' + (number * days)::INTEGER)::VARCHAR AS batch,
    days::VARCHAR AS digest,
    list({stage: 'machine_usage', unit: unit} ORDER BY unit) AS files,
    days::INTEGER AS days
FROM spans, generate_series(floor(first_day / days)::BIGINT, floor(last_day / days)::BIGINT) AS numbers (number)
GROUP BY number, days
ORDER BY batch
