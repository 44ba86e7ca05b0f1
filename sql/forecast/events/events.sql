-- The user's events and the holidays. One of a series' days is one of the hours that they are made of.
-- Grain: one row per event.
SELECT name, starts_at, ends_at, coalesce(trained_id, unique_id) AS unique_id, factor, false AS is_holiday
FROM listed_events
LEFT JOIN series_index USING (unique_id)
UNION
SELECT name, timezone(getvariable('time_zone'), starts::TIMESTAMP), timezone(getvariable('time_zone'), ends::TIMESTAMP), NULL, NULL, true
FROM holidays
ORDER BY starts_at, name, ends_at, unique_id, factor
