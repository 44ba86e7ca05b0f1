-- Each machine's days, with the size that it had at the day's end.
-- Grain: one row per machine, metric and day with a reading.
SELECT days.*, capacity, size, unit
FROM usage_days AS days
ASOF JOIN machine_sizes AS sizes ON sizes.machine_id = days.machine_id AND sizes.metric = days.metric AND epoch_us(timezone(getvariable('time_zone'), (day + 1)::TIMESTAMP)) > from_us
ORDER BY days.metric, days.machine_id, day
