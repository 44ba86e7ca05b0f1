-- The requests of a log of events.
SELECT at_us, job_id::VARCHAR AS id, cpu::DOUBLE AS value, NULL::VARCHAR AS owner, is_request AS is_settled, at_us AS known_us
FROM submits
