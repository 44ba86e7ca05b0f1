-- Each series' daily means from its first day on, and the days that events take, as in `event_buckets`.
-- Grain: one row per series.
WITH spans AS (
    SELECT DISTINCT number, unique_id, first_day, last_day FROM daily_means
),

taken AS (
    SELECT number, (placed.position - first_day)::INTEGER AS position, name, share, factor, is_gap
    FROM events_in('local_days') AS placed
    JOIN spans ON placed.position >= first_day AND coalesce(placed.unique_id = spans.unique_id, true)
)

SELECT number, "values", first_values, coalesce(events, []) AS events
FROM (
    SELECT number, list(y ORDER BY day) AS "values", list(first_y ORDER BY day) AS first_values
    FROM (SELECT number, position AS day FROM spans JOIN local_days ON position BETWEEN first_day AND last_day)
    LEFT JOIN daily_means USING (number, day)
    GROUP BY number
)
LEFT JOIN (
    SELECT number, list({position: position, name: name, share: share, factor: factor, is_gap: is_gap} ORDER BY position, name, factor, share) AS events FROM taken GROUP BY number
) USING (number)
ORDER BY number
