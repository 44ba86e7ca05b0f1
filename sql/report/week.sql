-- The mean bucket of each local hour of the week.
-- Grain: one row per series of hours or less, day of week and hour.
SELECT unique_id, strftime(wall(ds), '%a') AS day, hour(wall(ds))::INTEGER AS hour, avg(y ORDER BY ds) AS mean
FROM latest
JOIN shown USING (unique_id)
WHERE step_s <= 3600 AND y IS NOT NULL
GROUP BY ALL
ORDER BY ALL
