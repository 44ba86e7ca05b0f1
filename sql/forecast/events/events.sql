-- The user's events and the holidays.
-- Grain: one row per event.
SELECT name, starts_at, ends_at, unique_id, factor, false AS is_holiday FROM listed_events
UNION
SELECT name, timezone(getvariable('time_zone'), starts::TIMESTAMP), timezone(getvariable('time_zone'), ends::TIMESTAMP), NULL, NULL, true
FROM holidays
ORDER BY starts_at, name, ends_at, unique_id, factor
