-- One metric's usage on the unit's machines, in the numbers that the models know machines and buckets by.
CREATE TABLE span AS FROM fleet_spans WHERE metric = getvariable('metric');

CREATE MACRO bucket_time(position) AS to_timestamp((SELECT first_s FROM span) + position::BIGINT * (SELECT step_s FROM span));

-- Grain: one row per machine and bucket with a value.
CREATE VIEW readings AS
SELECT
    machine,
    ((epoch_us(bucket_start) // 1000000 - first_s) // step_s)::INTEGER AS position,
    CASE getvariable('metric') WHEN 'cpu' THEN cpu WHEN 'memory' THEN memory ELSE disk END::DOUBLE AS y
FROM machine_usage
JOIN unit_machines USING (machine_id)
CROSS JOIN span
WHERE y IS NOT NULL;

-- Grain: one row per bucket, through the longest horizon.
CREATE VIEW calendar AS
SELECT position::INTEGER AS position, ((isodow(local_ds) - 1) * 24 + epoch(local_ds::TIME) / 3600)::DOUBLE AS hour_of_week
FROM (
    SELECT position, timezone(getvariable('time_zone'), to_timestamp(first_s + position * step_s)) AS local_ds
    FROM span, range(length + list_max(getvariable('horizons')::BIGINT[])) AS buckets (position)
);
