-- The values that were known when each row of `ensembles` was trained, but for those of the user's events.
-- Grain: one row per ensemble and position.
SELECT number, position, y
FROM ensembles
JOIN actuals USING (unique_id, fold)
JOIN series_index USING (unique_id)
JOIN timeline USING (grain, ds)
WHERE NOT is_event
ORDER BY number
