-- Refuses machine usage that cannot be forecast at all, or that is nearly all one gap.
SELECT 'The source holds no machine usage for the metrics in machines.metrics. Google''s trace has it in task_usage.' AS message
WHERE NOT EXISTS (FROM fleet_spans)
UNION ALL
SELECT format(
    '{} spans {} buckets on {} machines, and only {} of the buckets have a value. Look for a stray date, or set a longer machines.bucket_s.',
    metric, length, machines, buckets
)
FROM fleet_spans
WHERE length * machines > 20000000 AND buckets < length / 20
UNION ALL
SELECT format('{} spans {} buckets, past the limit of 20 million. Set a longer machines.bucket_s.', metric, length)
FROM fleet_spans
WHERE length > 20000000
