-- The requests of a log of events.
SELECT at_us, job_id::VARCHAR AS id, coalesce(cpu, 0)::DOUBLE AS value, NULL::VARCHAR AS owner, is_request AS is_settled, at_us AS known_us
FROM submits
