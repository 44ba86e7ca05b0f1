-- The latest stretches without a value, between a series' first and last.
-- Grain: one row per gap, however many series share it.
WITH known AS (
    SELECT unique_id, step_s, ds, lag(ds) OVER (PARTITION BY unique_id ORDER BY ds) AS last_ds
    FROM (SELECT unique_id, ds FROM series GROUP BY ALL HAVING arg_max_null(y, as_of) IS NOT NULL)
    JOIN (FROM series_index WHERE gaps > 0 AND part_of IS NULL AND unique_id = trained_id) USING (unique_id)
)

SELECT last_ds + to_seconds(step_s) AS from_at, ds AS until_at, epoch(ds) - epoch(from_at) AS length_s, min(unique_id) AS series, count(*) - 1 AS others
FROM known
WHERE epoch(ds) - epoch(last_ds) > 1.5 * step_s
GROUP BY last_ds, step_s, ds
ORDER BY until_at DESC, series
LIMIT 1000
