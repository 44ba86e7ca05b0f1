-- A unit's TSA codes. In fleet mode one code stands for all machines, and `machine_id` is null.
-- Grain: one row per bucket and encoded machine.
SELECT
    getvariable('metric')::VARCHAR AS metric,
    bucket_time(position)::TIMESTAMPTZ AS bucket_start,
    machine_id,
    code::FLOAT[] AS code
FROM codes
LEFT JOIN unit_machines USING (machine)
ORDER BY bucket_start, machine_id
