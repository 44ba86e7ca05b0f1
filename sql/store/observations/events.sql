-- The requests of a log of events.
CREATE VIEW observations AS
SELECT at_us, job_id::VARCHAR AS id, cpu::DOUBLE AS value, NULL::VARCHAR AS owner, is_request AS is_settled
FROM submits;
