-- Grain: one row per alert that stands.
SELECT rule, subject, message, strftime(since, '%Y-%m-%dT%H:%M:%SZ') AS since FROM alerts
