-- Numbers the machines, for the models.
-- Grain: one row per machine.
SELECT
    (row_number() OVER (ORDER BY machine_id) - 1)::INTEGER AS machine,
    machine_id,
    max(bucket_start)::TIMESTAMPTZ AS last_seen_at
FROM machine_usage
GROUP BY machine_id
ORDER BY machine
