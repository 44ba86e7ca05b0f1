-- Attempts that end in a later part than they start in, but at an earlier time.
SELECT format('Attempts that end before they start, left out of durations: {}.', count(*)) AS message
FROM attempts
WHERE ended_at < started_at
HAVING count(*) > 0
