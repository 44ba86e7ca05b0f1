-- The gaps between `known_times` that are longer than the usual one, and that the week before did not have too.
-- Grain: one row per subject and hole.
WITH gaps AS (
    SELECT subject, step_s, lag(time) OVER (PARTITION BY subject ORDER BY time) AS last_at, time AS until_at FROM known_times
),

long AS (
    FROM gaps QUALIFY epoch(until_at) - epoch(last_at) > 1.5 * median(epoch(until_at) - epoch(last_at)) OVER (PARTITION BY subject)
)

SELECT subject, last_at + to_seconds(step_s) AS from_at, until_at
FROM long
ANTI JOIN long AS before
    ON before.subject = long.subject
    AND abs(epoch(long.last_at) - epoch(before.last_at) - 604800) <= 3600 AND abs(epoch(long.until_at) - epoch(before.until_at) - 604800) <= 3600
