-- The buckets that events take, through the horizon. The values of one that `is_gap` are left out.
-- Grain: one row per series, bucket and event.
SELECT
    series_index.unique_id::VARCHAR AS unique_id,
    position::INTEGER AS position,
    ds::TIMESTAMPTZ AS ds,
    name::VARCHAR AS name,
    share::DOUBLE AS share,
    factor::DOUBLE AS factor,
    is_gap::BOOLEAN AS is_gap
FROM events_in('timeline') AS taken
JOIN series_index USING (grain)
-- A series' parts and days share its events.
WHERE position >= first_position AND (taken.unique_id IS NULL OR taken.unique_id IN (part_of, trained_id))
ORDER BY ALL
