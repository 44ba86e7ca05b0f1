-- The samples that have no place in time.
SELECT format(
    'Buckets of {} that are dated in the future, set aside: {}, such as that of {} at {} UTC.',
    getvariable('source_name'), count(*), arg_min(machine_id, (bucket_us, machine_id)), make_timestamp(min(bucket_us))
) AS message
FROM summed_rows
WHERE is_future
HAVING count(*) > 0
UNION ALL
SELECT format(
    'In {}, samples of {} machines lie in an hour that the clocks repeat, and their order does not say in which pass. Those buckets are gaps.',
    getvariable('source_name'), count(*)
)
FROM summed_rows
WHERE bucket_us IS NULL
HAVING count(*) > 0
