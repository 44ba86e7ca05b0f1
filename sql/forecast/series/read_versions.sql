-- The known values of the series in `unique_ids`. With `hindsight`, each bucket has its final value at once.
-- Grain: one row per series, position and position from which the value holds.
SELECT
    (list_position(getvariable('unique_ids'), unique_id) - 1)::INTEGER AS number,
    (made.position - first_position)::INTEGER AS position,
    (CASE WHEN getvariable('hindsight') THEN made.position ELSE known.position END - first_position)::INTEGER AS known_from,
    y::DOUBLE AS y
FROM series
JOIN series_index USING (unique_id, grain)
JOIN timeline AS made ON made.grain = series.grain AND made.ds = series.ds
JOIN timeline AS known ON known.grain = series.grain AND known.ds = series.as_of
WHERE list_contains(getvariable('unique_ids'), unique_id) AND y IS NOT NULL
    -- Lets the scan skip most of a large table.
    AND series.unique_id BETWEEN list_min(getvariable('unique_ids')) AND list_max(getvariable('unique_ids'))
ORDER BY number, known_from, made.position, as_of
