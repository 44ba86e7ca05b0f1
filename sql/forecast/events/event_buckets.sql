-- The buckets that events take, through the horizon. Of two in a bucket, the user's own counts, and then
-- the one that does more. A holiday has no name here.
-- Grain: one row per series and such bucket.
WITH placed AS (
    SELECT events.*, grain, position, ds, event_share(starts_at, ends_at, ds, ds_end) AS share
    FROM events
    JOIN timeline ON starts_at < ds_end AND ends_at > ds
),

taken AS (
    FROM placed WHERE is_taken(share, is_holiday)
)

SELECT
    series_index.unique_id::VARCHAR AS unique_id,
    position::INTEGER AS position,
    ds::TIMESTAMPTZ AS ds,
    CASE WHEN NOT is_holiday THEN name END::VARCHAR AS name,
    share::DOUBLE AS share,
    factor::DOUBLE AS factor
FROM taken
JOIN series_index USING (grain)
WHERE position >= first_position AND (
    taken.unique_id IS NULL
    -- A series' parts and days share its events.
    OR taken.unique_id IN (series_index.unique_id, part_of, trained_id)
)
QUALIFY row_number() OVER (PARTITION BY series_index.unique_id, position ORDER BY is_holiday, abs(factor - 1) * share DESC, share DESC, name, factor) = 1
ORDER BY ALL
