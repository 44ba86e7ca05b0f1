-- Numbers the buckets of each grain, from the first to the horizon's end, and places them in the local
-- day and week. Models work in these positions and never see a date.
-- Grain: one row per grain and position.
WITH spans AS (
    SELECT
        grain,
        min(ds) AS first_ds,
        count(DISTINCT ds) + getvariable('forecast.horizon') AS positions,
        CASE grain WHEN '5min' THEN INTERVAL 5 MINUTE WHEN 'hourly' THEN INTERVAL 1 HOUR END AS width
    FROM series
    GROUP BY grain
),

dated AS (
    SELECT
        grain,
        position,
        coalesce(
            first_ds + width * position,
            timezone(getvariable('time_zone'), timezone(getvariable('time_zone'), first_ds)::DATE + position * INTERVAL 1 DAY)
        ) AS ds,
        timezone(getvariable('time_zone'), ds) AS local_ds
    FROM spans, range(positions) AS numbers (position)
)

SELECT
    grain::VARCHAR AS grain,
    position::INTEGER AS position,
    ds::TIMESTAMPTZ AS ds,
    ((isodow(local_ds) - 1) * 24 + epoch(local_ds::TIME) / 3600)::DOUBLE AS hour_of_week
FROM dated
ORDER BY grain, position
