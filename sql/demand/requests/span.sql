-- The time that requests fall in. A dump also holds long jobs from before the time that it covers.
-- Grain: one row.
SELECT
    least(min(starts_at), (SELECT min(slot_start) FROM request_ledger)) AS starts_at,
    greatest(max(ends_at), (SELECT max(slot_start) FROM request_ledger)) AS ends_at
FROM coverage
