-- The latest hole of each subject that reaches into the input's last week.
SELECT finding(
    'input_hole', subject,
    format(
        '{} has a hole from {} to {}. Deliver that time again.',
        CASE WHEN subject = 'input' THEN 'The input' ELSE 'The series ' || subject END, local_time(max(from_at)), local_time(max(until_at))
    ),
    max(from_at)
) AS finding
FROM holes, extent
WHERE until_at > input_end - INTERVAL 7 DAY AND epoch(until_at) - epoch(from_at) >= 3600 * getvariable('alerts.hole_h')
GROUP BY subject
