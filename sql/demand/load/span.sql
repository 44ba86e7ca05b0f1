-- The time that load falls in. Attempts end after a log's last submit, but one that ends years later only means "never".
-- Grain: one row.
SELECT
    least(min(starts_at), (SELECT make_timestamptz(min(slot_us)) FROM load_changes)) AS starts_at,
    least(greatest(max(ends_at), (SELECT make_timestamptz(max(slot_us)) FROM load_changes)), max(ends_at) + INTERVAL 1 YEAR) AS ends_at
FROM coverage
