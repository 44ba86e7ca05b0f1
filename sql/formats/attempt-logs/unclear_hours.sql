-- The hours that the clocks repeat, where no file says in which pass some request was made.
-- Grain: one row per such hour.
SELECT DISTINCT make_timestamptz(unclear_us - 3600000000) AS starts_at, make_timestamptz(unclear_us + 3600000000) AS ends_at
FROM listed_attempts AS unclear
ANTI JOIN listed_attempts AS settled
    ON settled.job_id = unclear.job_id AND settled.task = unclear.task AND settled.unclear_us IS NULL
    AND settled.submit_us IN (unclear.submit_us, unclear.submit_us - 3600000000)
WHERE unclear_us IS NOT NULL
ORDER BY starts_at
