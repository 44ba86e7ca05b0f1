-- The buckets of a file's usage, and one of its machines.
-- Grain: one row.
SELECT
    min(file_machines.first_us)::DOUBLE AS first_us,
    min(file_machines.first_us)::DOUBLE AS covered_from_us,
    max(last_us)::DOUBLE AS last_us,
    min(machine_id) AS first_id
FROM file_machines
