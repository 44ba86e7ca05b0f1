-- The buckets that do not read too low: those that a run of consecutive parts covers whole, and for disk those
-- before the last span of any machine that shows some.
-- Grain: one row per run of parts. Each `until` is the first start that is left out.
WITH numbered AS (
    SELECT
        *,
        part - row_number() OVER (ORDER BY part) AS run,
        getvariable('machines.bucket_s')::BIGINT * 1000000 AS width_us,
        coalesce(max(disk_until_us) OVER (), 0) AS last_disk_us
    FROM usage_extents
)

SELECT
    min(from_us)::BIGINT AS from_us,
    (max(until_us) - width_us + 1)::BIGINT AS until_us,
    (last_disk_us - width_us + 1)::BIGINT AS disk_until_us
FROM numbered
GROUP BY run, width_us, last_disk_us
ORDER BY run
