-- The trace's clock is never put back.
-- Grain: no rows.
SELECT starts_at, ends_at FROM coverage WHERE false
