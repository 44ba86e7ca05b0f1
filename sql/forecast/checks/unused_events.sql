-- The user's events that will change no forecast, or leave little to learn from.
SELECT format('forecast.events names the series "{}", and there is none.', min(unique_id)) AS message
FROM events
ANTI JOIN series_index USING (unique_id)
HAVING count(unique_id) > 0
UNION ALL
SELECT format(
    'The event "{}" lies ahead, but has no factor and no earlier event of its name to learn one from, so the forecast takes no account of it. Give it a factor, such as 0 for an outage.',
    min(name)
)
FROM events
WHERE NOT is_holiday AND factor IS NULL AND ends_at > (SELECT max(known_until) FROM folds) AND name NOT IN (
    SELECT name FROM event_buckets JOIN series_index USING (unique_id) WHERE name IS NOT NULL AND ds <= last_ds
)
HAVING count(*) > 0
UNION ALL
SELECT format('Events leave out over half of the values of {}. Give a lasting change its factor, which keeps them in.', min(unique_id))
FROM (
    SELECT unique_id
    FROM event_buckets
    JOIN series_index USING (unique_id)
    WHERE is_gap AND ds <= last_ds
    GROUP BY unique_id, observed
    HAVING 2 * count(DISTINCT ds) > observed
)
HAVING count(*) > 0
