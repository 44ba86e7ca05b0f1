-- The latest runs of buckets without a value, between a series' first and last.
-- Grain: one row per gap, however many series share it.
WITH numbered AS (
    SELECT unique_id, ds, y, count(y) OVER (PARTITION BY unique_id ORDER BY ds) AS seen, count(y) OVER (PARTITION BY unique_id) AS all_seen
    FROM latest
    SEMI JOIN (FROM shown WHERE is_trained) USING (unique_id)
),

gaps AS (
    SELECT unique_id, min(ds) AS first_ds, max(ds) AS last_ds, count(*) AS buckets
    FROM numbered
    WHERE y IS NULL AND seen > 0 AND seen < all_seen
    GROUP BY unique_id, seen
)

SELECT
    minute_text(first_ds) AS first, minute_text(last_ds) AS last, buckets::INTEGER AS buckets,
    short(string_agg(unique_id, ', ' ORDER BY unique_id)) AS series
FROM gaps
GROUP BY first_ds, last_ds, buckets
ORDER BY first_ds DESC, last_ds
LIMIT 10
