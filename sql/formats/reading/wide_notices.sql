-- How a table with a column for each machine or series was read.
SELECT format(
    'The first column counts steps, taken as {} s each from {}. source.step_s and source.origin change that.',
    getvariable('counted_step_s'), make_timestamp(coalesce(stated_origin_us(), 0))::DATE
) AS message
WHERE getvariable('counts_steps')
UNION ALL
SELECT format('Columns of the calendar, left out: {}.', array_to_string(getvariable('calendar_columns'), ', '))
WHERE len(getvariable('calendar_columns')) > 0
