-- The series that the report has room for: the whole cluster's in a fixed order, and of a user's own the largest.
-- Grain: one row per series.
CREATE TABLE shown AS
SELECT
    unique_id, resource, measure, step_s, grain = trained_grain AS is_trained, cutoff,
    -- Days that are trained directly end before the hours do, and a user's series may have ended long ago.
    max(cutoff) OVER (PARTITION BY measure IS NULL) AS input_end,
    count(*) OVER ()::INTEGER AS all_series,
    row_number() OVER (
        ORDER BY measure, list_position(getvariable('resources'), resource),
            CASE WHEN len(getvariable('resources')) > 0 THEN step_s ELSE -size END, unique_id
    ) AS place
FROM series_index
JOIN (
    SELECT unique_id, min(cutoff) AS cutoff, max(abs(yhat)) AS size FROM forecasts WHERE model = 'auto' GROUP BY unique_id
) USING (unique_id)
WHERE part_of IS NULL AND coalesce(group_by = 'all' AND (measure = 'requested' OR grain <> 'daily'), true)
    -- A queue in which nothing ever waited.
    AND (measure IS DISTINCT FROM 'queued' OR unique_id IN (SELECT unique_id FROM series WHERE y > 0))
QUALIFY place <= 12 + count(measure) OVER () OR measure IS NOT NULL;

-- Their latest values, and their parts'. Grain: one row per series and bucket.
CREATE TABLE latest AS
SELECT unique_id, part_of, class, ds, arg_max_null(y, as_of) AS y
FROM series
WHERE coalesce(part_of, unique_id) IN (SELECT unique_id FROM shown)
GROUP BY ALL;

-- Twice the horizon of history, within what a chart can show. Grain: one row per series and bucket.
CREATE VIEW recent AS
SELECT latest.*
FROM latest
JOIN shown ON shown.unique_id = coalesce(part_of, latest.unique_id)
JOIN (SELECT unique_id AS total, max(step) AS steps FROM forecasts GROUP BY ALL) ON total = shown.unique_id
WHERE ds <= cutoff
QUALIFY row_number() OVER (PARTITION BY latest.unique_id ORDER BY ds DESC) <= least(greatest(2 * steps, 72), 336);
