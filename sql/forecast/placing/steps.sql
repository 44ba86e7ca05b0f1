-- Infers each series' step: its most common distance between times. Distances that vary within a tenth
-- of a customary step are taken for that one.
-- Grain: one row per readable series with at least two times.
WITH times AS (
    SELECT DISTINCT unique_id, sampled_at
    FROM kept_samples
    ANTI JOIN (FROM kept_samples WHERE problem IS NOT NULL) USING (unique_id)
),

customary (step_s, months) AS (
    SELECT unnest([10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 10800, 21600, 43200, 86400, 604800]), 0
    UNION ALL
    SELECT months * 2629746, months FROM unnest([1, 3, 12]) AS lengths (months)
),

distances AS (
    SELECT
        unique_id,
        epoch(sampled_at) - lag(epoch(sampled_at)) OVER in_order AS real_s,
        epoch(clock_time(true, sampled_at)) - lag(epoch(clock_time(true, sampled_at))) OVER in_order AS wall_s
    FROM times
    WINDOW in_order AS (PARTITION BY unique_id ORDER BY sampled_at)
),

commonest AS (
    SELECT
        unique_id,
        coalesce(customary.step_s, greatest(round(real_s), 1)) AS rounded_s,
        coalesce(months, 0) AS rounded_months,
        median(round(real_s)) AS middle_s,
        histogram(round(real_s)) AS real_counts,
        histogram(round(wall_s)) AS wall_counts,
        -- Nine in ten forgives a stray row, and is more than the share of years that have 365 days.
        coalesce(greatest(real_counts[middle_s], wall_counts[middle_s]), 0) >= greatest(0.9 * count(*), 3) AS is_exact
    FROM distances
    LEFT JOIN customary ON abs(real_s - customary.step_s) <= 0.1 * customary.step_s
    WHERE real_s IS NOT NULL
    GROUP BY unique_id, rounded_s, rounded_months
    QUALIFY row_number() OVER (PARTITION BY unique_id ORDER BY count(*) DESC, rounded_s) = 1
)

SELECT
    unique_id::VARCHAR AS unique_id,
    coalesce(getvariable('step_s')::BIGINT, CASE WHEN is_exact THEN greatest(middle_s, 1) ELSE rounded_s END)::BIGINT AS step_s,
    CASE WHEN getvariable('step_s') IS NULL AND NOT is_exact THEN rounded_months ELSE 0 END::INTEGER AS months
FROM commonest
ORDER BY unique_id
