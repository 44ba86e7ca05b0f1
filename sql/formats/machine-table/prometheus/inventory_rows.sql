-- The labels that machines are grouped by.
-- Grain: one row per series.
SELECT
    coalesce(nullif(array_to_string([labels[name] FOR name IN getvariable('machine_labels')::VARCHAR[]], ' '), ''), getvariable('stem')) AS machine_id,
    try((points[1][1]::DOUBLE * 1e6)::BIGINT) AS sampled_us,
    NULL::DOUBLE AS cores, NULL::DOUBLE AS memory_gib, NULL::DOUBLE AS cpu_capacity, NULL::DOUBLE AS memory_capacity,
    [results.labels[name] FOR name IN getvariable('machines.group_by')] AS labels, false AS is_size
FROM results
