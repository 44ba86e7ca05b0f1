-- Cuts the time that machine_usage covers into batches, so that a new file disturbs only the last.
-- Grain: one row per batch and stretch of buckets. Each `until` is the first start that is left out.
WITH extent AS (
    SELECT
        min(first_us) AS first_us,
        max(last_us) + 1 AS end_us,
        coalesce(sum(rows), 0) <= batch_rows() AS is_small,
        batch_period_us(sum(rows), max(last_us) - min(first_us)) AS period_us
    FROM file_machines
),

periods AS (
    SELECT 'all' AS batch, first_us AS starts_us, end_us AS ends_us FROM extent WHERE is_small
    UNION ALL
    SELECT period_name(starts_us, period_us), starts_us, starts_us + period_us
    FROM (FROM extent WHERE NOT is_small),
        range(first_us - (first_us % period_us + period_us) % period_us, end_us, period_us) AS starts (starts_us)
)

SELECT
    batch::VARCHAR AS batch,
    greatest(starts_us, whole.from_us)::BIGINT AS from_us,
    least(ends_us, whole.until_us)::BIGINT AS until_us,
    greatest(starts_us, least(ends_us, whole.until_us, whole.disk_until_us))::BIGINT AS disk_until_us
FROM periods
JOIN whole_stretches AS whole ON whole.from_us < ends_us AND whole.until_us > starts_us
ORDER BY batch, from_us
