-- Numbers the buckets of each grain, from the first to the horizon's end, and places them in the local
-- week. Models work in these positions and never see a date.
-- Grain: one row per grain and position.
WITH dated AS (
    SELECT spec.grain, n - first_n AS position, bucket_at(spec, n) AS ds, bucket_at(spec, n + 1) AS ds_end
    FROM grains AS spec, generate_series(first_n, last_n + getvariable('horizon')::BIGINT) AS numbers (n)
),

placed AS (
    SELECT *, timezone(getvariable('time_zone'), ds) AS local_ds FROM dated
)

SELECT
    grain::VARCHAR AS grain,
    position::INTEGER AS position,
    ds::TIMESTAMPTZ AS ds,
    ds_end::TIMESTAMPTZ AS ds_end,
    ((isodow(local_ds) - 1) * 24 + epoch(local_ds::TIME) / 3600)::DOUBLE AS hour_of_week
FROM placed
ORDER BY grain, position
