-- A table with a column for each machine, which holds one metric.
-- Grain: one row per cell with a value.
SELECT
    ordinal, name AS machine_id, ts, sampled_us, is_local,
    CASE getvariable('metric') WHEN 'cpu' THEN cell END AS cpu,
    CASE getvariable('metric') WHEN 'memory' THEN cell END AS memory,
    CASE getvariable('metric') WHEN 'disk' THEN cell END AS disk,
    NULL::DOUBLE AS cpu_idle
FROM wide_rows
