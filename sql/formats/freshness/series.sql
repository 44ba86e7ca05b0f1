-- The start of the newest bucket with a value.
-- Grain: one row.
SELECT epoch_ms(max(ds))::DOUBLE AS newest_ms FROM series WHERE y IS NOT NULL AND ds <= now() + INTERVAL 1 DAY
