-- Attempts that end in a later part than they start in, but at an earlier time.
SELECT format('Attempts that end before they start, left out of durations: {}.', sum(reversed_attempts)) AS message
FROM tasks
HAVING sum(reversed_attempts) > 0
