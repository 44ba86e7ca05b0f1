-- For a log whose ids say nothing of what is missing.
-- Grain: no rows.
SELECT NULL::BIGINT AS from_us, NULL::BIGINT AS until_us WHERE false
