-- When the models were trained, and how much input has come since.
-- Grain: one row.
SELECT
    strftime(timezone(getvariable('time_zone'), max(last_at)), '%Y-%m-%d %H:%M') AS trained_through,
    (epoch((SELECT max(last_at) FROM machine_days)) - epoch(max(last_at))) / 86400 AS days
FROM trained_days
