-- The series to forecast. Their values are never revised.
-- Grain: one row per series and bucket that has a row in the input.
SELECT
    unique_id::VARCHAR AS unique_id,
    bucket_at(spec, n)::TIMESTAMPTZ AS ds,
    bucket_at(spec, n)::TIMESTAMPTZ AS as_of,
    y::DOUBLE AS y,
    grain::VARCHAR AS grain,
    NULL::VARCHAR AS part_of,
    duplicates::INTEGER AS duplicates,
    NULL::VARCHAR AS resource,
    NULL::VARCHAR AS class,
    NULL::VARCHAR AS measure,
    NULL::VARCHAR AS group_by,
    NULL::VARCHAR AS group_name
FROM bucket_values
JOIN grains AS spec USING (grain)
ANTI JOIN unusable_series USING (unique_id)
WHERE NOT is_too_old
ORDER BY unique_id, ds
