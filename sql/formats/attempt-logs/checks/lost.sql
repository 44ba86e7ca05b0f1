-- Attempts that vanished from one dump to the next.
SELECT format(
    'Attempts that a dump shows running or waiting and later dumps do not show, taken to end with the last that did: {}, such as job {}. Check for a missing dump.',
    count(*), min(job_id)
) AS message
FROM attempts
WHERE state = 'lost'
HAVING count(*) > 0
