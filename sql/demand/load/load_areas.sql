-- Adds the batches' changes up. An area is billionths times microseconds, and null where no amount is known.
-- Grain: one row per grain, bucket, group and resource.
WITH changes AS MATERIALIZED (
    SELECT group_by, group_name, resource, measure, slot_us, sum(COLUMNS('net$|lag$')::HUGEINT)
    FROM load_changes
    SEMI JOIN load_keys USING (resource)
    GROUP BY ALL
),

slots AS MATERIALIZED (
    SELECT slot_us, grain, bucket_start, start_us, end_us - slot_us AS left_us
    FROM (FROM (SELECT DISTINCT slot_us FROM changes), (SELECT DISTINCT grain AS own_grain FROM load_buckets))
    ASOF JOIN load_buckets ON grain = own_grain AND slot_us >= start_us
    WHERE slot_us < end_us
),

peaks AS (
    SELECT
        group_by, group_name, resource, measure, slot_us,
        -- What was held just before the slot, and its rise from there.
        sum(net) OVER (PARTITION BY group_by, group_name, resource, measure ORDER BY slot_us) - net + coalesce(rise, 0)::HUGEINT AS peak
    FROM changes
    SEMI JOIN slots USING (slot_us)
    LEFT JOIN load_rises USING (group_by, group_name, resource, slot_us)
    WHERE measure <> 'queued'
),

placed AS (
    FROM changes
    LEFT JOIN peaks USING (group_by, group_name, resource, measure, slot_us)
    JOIN slots USING (slot_us)
),

by_bucket AS (
    SELECT
        grain, bucket_start, group_by, group_name, resource, measure,
        sum(net) AS net, sum(net * left_us - lag) AS added,
        sum(known_net) AS known_net, sum(known_net * left_us - known_lag) AS known_added,
        sum(doubtful_net) AS doubtful_net, sum(doubtful_net * left_us - doubtful_lag) AS doubtful_added,
        max(peak) AS peak, bool_or(slot_us = start_us) AS changes_at_once
    FROM placed
    GROUP BY ALL
),

areas AS (
    SELECT
        grain, bucket_start, group_by, group_name, resource, measure, knows_held, knows_queued,
        end_us - start_us AS width_us,
        coalesce(sum(net) OVER earlier, 0) AS opening,
        opening * width_us + coalesce(added, 0) AS area,
        coalesce(sum(known_net) OVER earlier, 0) * width_us + coalesce(known_added, 0) > 0 AS is_known,
        coalesce(sum(doubtful_net) OVER earlier, 0) * width_us + coalesce(doubtful_added, 0) > 0 AS is_doubtful,
        CASE WHEN changes_at_once THEN peak ELSE greatest(peak, opening) END AS highest
    FROM load_buckets
    CROSS JOIN load_keys
    JOIN (SELECT DISTINCT resource, measure FROM changes) USING (resource)
    LEFT JOIN by_bucket USING (grain, bucket_start, group_by, group_name, resource, measure)
    WINDOW earlier AS (
        PARTITION BY grain, group_by, group_name, resource, measure ORDER BY bucket_start ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING
    )
),

measures AS (
    SELECT
        grain, bucket_start, group_by, group_name, resource, width_us,
        knows_held AND NOT coalesce(bool_or(is_doubtful AND NOT is_known) FILTER (measure IN ('held', 'used')), false) AS is_held_known,
        CASE WHEN is_held_known THEN coalesce(max(area) FILTER (measure IN ('held', 'used')), 0) END AS held_area,
        CASE WHEN is_held_known THEN coalesce(max(highest) FILTER (measure IN ('held', 'used')), 0) END AS peak,
        max(area) FILTER (measure = 'queued' AND knows_queued AND (is_known OR NOT is_doubtful)) AS queued_area,
        max(area) FILTER (measure = 'used' AND is_known) AS used_area,
        bool_or(is_doubtful AND (is_known OR measure IN ('held', 'used'))) AS is_doubtful
    FROM areas
    GROUP BY grain, bucket_start, group_by, group_name, resource, width_us, knows_held
)

SELECT
    grain, bucket_start, group_by, group_name, resource, width_us,
    held_area::DECIMAL(38, 0) AS held_area,
    queued_area::DECIMAL(38, 0) AS queued_area,
    mean_of(held_area - coalesce(lost_area, 0), width_us)::DOUBLE AS held,
    mean_of(peak, 1)::DOUBLE AS held_peak,
    mean_of(queued_area, width_us)::DOUBLE AS queued,
    coalesce(mean_of(used_area, width_us), CASE WHEN group_by = 'all' THEN sampled_use.used END)::DOUBLE AS used,
    is_complete,
    (is_doubtful OR follows_hole)::BOOLEAN AS is_approximate
FROM measures
JOIN load_buckets USING (grain, bucket_start)
LEFT JOIN sampled_use USING (grain, bucket_start, resource)
LEFT JOIN (SELECT * EXCLUDE (known_us, lost_area), sum(lost_area::HUGEINT) AS lost_area FROM load_losses GROUP BY ALL)
    USING (grain, bucket_start, group_by, group_name, resource)
ORDER BY grain, group_by, group_name, resource, bucket_start
