-- The requests of a log of attempts. An id's prefix depends on settings, and an open attempt's fields may still change.
SELECT
    submit_us AS at_us, regexp_replace(job_id, '^.*/', '') AS id, coalesce(cpu, 0)::DOUBLE AS value, user_name AS owner,
    state IS DISTINCT FROM 'open' AS is_settled, greatest(submit_us, end_us) AS known_us
FROM listed_attempts
WHERE submit_us IS NOT NULL
