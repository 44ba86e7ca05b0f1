-- How long attempts were queued, on the day that they started.
-- Grain: one row per local day, group and job size, and one for all sizes.
WITH started AS (
    SELECT group_by, group_name, slot_of(held_from_us) AS slot_us, wait_us, CASE WHEN cpu > 0 THEN 2 ** ceil(log2(cpu)) ELSE cpu END AS cpu_up_to
    FROM grouped_spans
    WHERE is_in_batch(held_from_us) AND wait_us IS NOT NULL
),

days AS (
    SELECT slot_us, timezone(getvariable('time_zone'), date_trunc('day', timezone(getvariable('time_zone'), make_timestamptz(slot_us)))) AS bucket_start
    FROM (SELECT DISTINCT slot_of(held_from_us) AS slot_us FROM spans WHERE is_in_batch(held_from_us))
),

sums AS (
    SELECT
        bucket_start, group_by, group_name, cpu_up_to, grouping(cpu_up_to) = 1 AS is_all, count(*) AS attempts,
        sum(wait_us) / count(*) AS mean_us, quantile_cont(wait_us, [0.5, 0.95]) AS quantiles_us
    FROM started
    JOIN days USING (slot_us)
    GROUP BY bucket_start, group_by, group_name, ROLLUP (cpu_up_to)
)

SELECT
    bucket_start::TIMESTAMPTZ AS bucket_start,
    group_by::VARCHAR AS group_by,
    nullif(group_name, '')::VARCHAR AS group_name,
    CASE WHEN is_all THEN 'all' WHEN cpu_up_to IS NULL THEN 'unknown' ELSE printf('up to %.10g', cpu_up_to) END::VARCHAR AS job_size,
    cpu_up_to::DOUBLE AS cpu_up_to,
    attempts::BIGINT AS attempts,
    (mean_us / 1e6)::DOUBLE AS wait_mean_s,
    (quantiles_us[1] / 1e6)::DOUBLE AS wait_median_s,
    (quantiles_us[2] / 1e6)::DOUBLE AS wait_p95_s
FROM sums
ORDER BY bucket_start, group_by, group_name, is_all DESC, cpu_up_to
