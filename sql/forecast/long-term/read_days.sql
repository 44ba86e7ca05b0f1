-- Each series' daily means from its first day on, and the days that events take, as in `event_buckets`.
-- Grain: one row per series.
WITH spans AS (
    SELECT DISTINCT number, unique_id, first_day, last_day FROM daily_means
),

calendar AS (
    SELECT day, day_start(day) AS ds, day_start(day + 1) AS ds_end
    FROM (
        SELECT unnest(generate_series(min(first_day), max(last_day) + getvariable('days_ahead')::INTEGER, INTERVAL 1 DAY))::DATE AS day FROM spans
    )
),

taken AS (
    SELECT number, (day - first_day)::INTEGER AS position, CASE WHEN NOT is_holiday THEN name END AS name, share, factor
    FROM (SELECT *, event_share(starts_at, ends_at, ds, ds_end) AS share FROM events JOIN calendar ON starts_at < ds_end AND ends_at > ds) AS placed
    JOIN spans ON day >= first_day AND coalesce(placed.unique_id = spans.unique_id, true)
    WHERE is_taken(share, is_holiday)
    QUALIFY row_number() OVER (PARTITION BY number, day ORDER BY is_holiday, abs(factor - 1) * share DESC, share DESC, placed.name, factor) = 1
)

SELECT number, "values", first_values, coalesce(events, []) AS events
FROM (
    SELECT number, list(y ORDER BY day) AS "values", list(first_y ORDER BY day) AS first_values
    FROM (SELECT number, day FROM spans JOIN calendar ON day BETWEEN first_day AND last_day)
    LEFT JOIN daily_means USING (number, day)
    GROUP BY number
)
LEFT JOIN (
    SELECT number, list({position: position, name: name, share: share, factor: factor} ORDER BY position) AS events FROM taken GROUP BY number
) USING (number)
ORDER BY number
