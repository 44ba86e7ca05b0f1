SELECT format('Read as {}, with a column for each machine.', getvariable('metric')) AS message
UNION ALL
SELECT format(
    'The first column counts steps, taken as {} s each from {}. source.step_s and source.origin change that.',
    getvariable('step_s'), make_timestamp(coalesce(stated_origin_us(), 0))::DATE
)
WHERE getvariable('counts_steps')
