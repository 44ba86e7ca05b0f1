-- The start of the newest bucket of usage. One that is dated in the future shows nothing.
-- Grain: one row.
SELECT (max(at_us) / 1000)::DOUBLE AS newest_ms
FROM (SELECT unnest([first_us, last_us]) AS at_us FROM file_machines)
WHERE at_us <= epoch_us(now() + INTERVAL 1 DAY)
