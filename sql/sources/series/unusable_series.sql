-- Series that cannot be placed on a timeline, each with its first problem.
-- Grain: one row per series.
WITH spans AS (
    SELECT
        unique_id,
        greatest(max(n), median(max(n)) OVER same_grain) - least(min(n), median(max(n)) OVER same_grain) AS buckets
    FROM bucket_values
    GROUP BY unique_id, grain
    WINDOW same_grain AS (PARTITION BY grain)
)

SELECT
    unique_id::VARCHAR AS unique_id,
    coalesce(
        arg_min(problem, ordinal),
        CASE WHEN any_value(buckets) IS NULL THEN 'too short: it has only one time, so it has no step' END,
        format(
            'it reaches over {} buckets, and the limit is 200000. Look for a stray date, or set a longer source.step_s',
            any_value(buckets)::BIGINT
        )
    )::VARCHAR AS reason
FROM samples
LEFT JOIN spans USING (unique_id)
WHERE buckets IS NULL OR buckets > 200000
GROUP BY unique_id
ORDER BY unique_id
