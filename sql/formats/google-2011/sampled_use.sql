-- The cell's mean measured use, in the buckets that no part without usage reaches into.
-- Grain: one row per grain, bucket and resource with a sample.
WITH sums AS (
    SELECT
        grain,
        bucket_start,
        any_value(end_us - start_us) AS width_us,
        sum(round(COLUMNS(['cpu', 'memory'])::DOUBLE * ((least(until_us, end_us) - greatest(from_us, start_us)) / (until_us - from_us)))::HUGEINT)
    FROM (FROM load_buckets ANTI JOIN unmeasured_parts ON from_us < end_us AND until_us > start_us)
    JOIN usage_totals ON from_us < end_us AND until_us > start_us
    GROUP BY grain, bucket_start
)

SELECT grain, bucket_start, resource, amount_us / width_us AS used
FROM (UNPIVOT sums ON cpu, memory INTO NAME resource VALUE amount_us)
