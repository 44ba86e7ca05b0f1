-- The events of `forecast.events`.
-- Grain: one row per event.
SELECT
    name::VARCHAR AS name,
    starts_at::TIMESTAMPTZ AS starts_at,
    ends_at::TIMESTAMPTZ AS ends_at,
    unique_id::VARCHAR AS unique_id,
    factor::DOUBLE AS factor
FROM parsed_rows
ORDER BY ordinal
