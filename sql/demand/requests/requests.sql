-- requests_5min, requests_hourly and requests_daily, by the variable `grain`. Classes are final ones.
-- Grain: one row per bucket and class, with zeros where nothing was requested. An amount that no request names is null.
WITH chosen_buckets AS (
    FROM buckets WHERE grain = getvariable('grain')
),

sums AS (
    SELECT bucket_start, class, sum(submits) AS submits, sum(cpu) AS cpu, sum(memory) AS memory, sum(gpu) AS gpu,
        sum(unsized) AS unsized
    FROM request_ledger
    ASOF JOIN chosen_buckets ON slot_start >= bucket_start
    GROUP BY bucket_start, class
)

SELECT
    bucket_start::TIMESTAMPTZ AS bucket_start,
    class::VARCHAR AS class,
    coalesce(submits, 0)::BIGINT AS submits,
    CASE WHEN sums.submits IS NULL THEN 0 ELSE cpu END::DOUBLE AS cpu,
    CASE WHEN sums.submits IS NULL THEN 0 ELSE memory END::DOUBLE AS memory,
    is_complete::BOOLEAN AS is_complete,
    coalesce(gpu, 0)::DOUBLE AS gpu,
    coalesce(unsized, 0)::BIGINT AS unsized
FROM chosen_buckets
CROSS JOIN (VALUES ('straggler'), ('non_straggler'), ('unlabelled')) AS classes (class)
LEFT JOIN sums USING (bucket_start, class)
ORDER BY bucket_start, class
