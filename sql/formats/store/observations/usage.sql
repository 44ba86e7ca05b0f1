-- The machines' CPU. The input may hold only a part of its first and its last bucket.
SELECT
    bucket_us AS at_us, machine_id::VARCHAR AS id, cpu_sum::DOUBLE / cpu_weight AS value, NULL::VARCHAR AS owner,
    bucket_us > (SELECT min(first_us) FROM file_machines) AND bucket_us < (SELECT max(last_us) FROM file_machines) AS is_settled,
    at_us AS known_us
FROM machine_parts
WHERE cpu_weight > 0
