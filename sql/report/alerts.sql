-- Grain: one row per alert that stands.
FROM alerts LIMIT 5000
