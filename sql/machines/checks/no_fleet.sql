-- Refuses machine usage that cannot be forecast at all, or that would not fit in memory.
SELECT 'The source holds no machine usage for the metrics in machines.metrics. Google''s trace has it in task_usage.' AS message
WHERE NOT EXISTS (FROM fleet_spans)
UNION ALL
SELECT format(
    '{} spans {} buckets on {} machines, past the limit of 20 million values. Look for a stray date, or set machines.sample or a longer machines.bucket_s.',
    metric, length, machines
)
FROM fleet_spans
WHERE length * machines > 20000000
UNION ALL
SELECT format('No horizon can be forecast. At {} s, {}. Add more input, or change machines.horizons_s or machines.bucket_s.', min(horizon_s), arg_min(reason, horizon_s))
FROM fleet_horizons
HAVING bool_and(reason IS NOT NULL)
