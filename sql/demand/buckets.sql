-- The days, hours and five-minute buckets that the view `span` reaches into. Days run between local
-- midnights and the rest count real time from there, so a repeated hour stays two buckets.
-- Grain: one row per grain and bucket.
WITH days AS (
    SELECT
        timezone(getvariable('time_zone'), midnight) AS day_start,
        timezone(getvariable('time_zone'), midnight + INTERVAL 1 DAY) AS day_end
    FROM span, generate_series(
        date_trunc('day', timezone(getvariable('time_zone'), starts_at)),
        timezone(getvariable('time_zone'), ends_at),
        INTERVAL 1 DAY
    ) AS local_days (midnight)
),

all_buckets AS (
    SELECT 'daily' AS grain, day_start AS bucket_start, day_end AS bucket_end FROM days
    UNION ALL
    SELECT grain, bucket_start, least(bucket_start + width, day_end)
    FROM days,
        (VALUES ('hourly', INTERVAL 1 HOUR), ('5min', INTERVAL 5 MINUTE)) AS grains (grain, width),
        range(day_start, day_end, width) AS starts (bucket_start)
)

SELECT
    grain::VARCHAR AS grain,
    bucket_start::TIMESTAMPTZ AS bucket_start,
    bucket_end::TIMESTAMPTZ AS bucket_end,
    EXISTS (FROM coverage WHERE coverage.starts_at <= bucket_start AND bucket_end <= coverage.ends_at)
        AND NOT EXISTS (
            FROM unclear_hours AS unclear
            WHERE unclear.starts_at < bucket_end AND bucket_start < unclear.ends_at
                AND NOT (bucket_start <= unclear.starts_at AND unclear.ends_at <= bucket_end)
        ) AS is_complete
FROM all_buckets, span
WHERE bucket_end > span.starts_at AND bucket_start <= span.ends_at
ORDER BY grain, bucket_start
