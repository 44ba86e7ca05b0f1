-- Where each position of the series in `unique_ids` falls in the local week, through the horizon.
-- Grain: one row per series and position.
SELECT
    (list_position(getvariable('unique_ids'), unique_id) - 1)::INTEGER AS number,
    hour_of_week::DOUBLE AS hour_of_week
FROM series_index
JOIN timeline USING (grain)
WHERE list_contains(getvariable('unique_ids'), unique_id) AND position >= first_position
ORDER BY number, position
