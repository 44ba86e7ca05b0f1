-- The values that the members are judged by. NaN is unknown.
-- Grain: one row per series of `ensembles` and position.
SELECT series AS number, position, y, coalesce(y_then, 'nan') AS y_then
FROM (SELECT DISTINCT series, unique_id FROM ensembles)
JOIN known_values USING (unique_id)
JOIN series_index USING (unique_id)
JOIN timeline USING (grain, ds)
ORDER BY number
