-- The requests of a log of runs. An id's prefix depends on settings, and an open run's fields may still change.
SELECT
    submit_us AS at_us, regexp_replace(job_id, '^.*/', '') AS id, cpu::DOUBLE AS value, user_name AS owner,
    state IS DISTINCT FROM 'open' AS is_settled
FROM listed_runs
