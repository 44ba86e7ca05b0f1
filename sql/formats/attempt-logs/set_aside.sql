-- One row with a wrong year would stretch every series with zeros.
SELECT format(
    'Rows of {} that are dated in the future or far from all others, set aside: {}, such as {} submitted at {} UTC.',
    getvariable('source_name'), count(*), coalesce('job ' || arg_min(job_id, ordinal), 'one'), make_timestamp(arg_min(submit_us, ordinal))
) AS message
FROM parsed_rows
WHERE problem IS NULL AND is_stray(state, submit_us, start_us, end_us)
HAVING count(*) > 0
