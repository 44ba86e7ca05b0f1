-- The known values of the series `unique_id`, in positions.
-- Grain: one row per position and position from which the value holds.
SELECT made.position::INTEGER AS position, known.position::INTEGER AS known_from, y::DOUBLE AS y
FROM series
JOIN timeline AS made ON made.grain = series.grain AND made.ds = series.ds
JOIN timeline AS known ON known.grain = series.grain AND known.ds = series.as_of
WHERE unique_id = getvariable('unique_id') AND y IS NOT NULL
ORDER BY known_from, position
