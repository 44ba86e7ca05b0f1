-- Grain: one row per sample.
SELECT name, '{}' AS labels, value
FROM (SELECT epoch(input_end) AS input_end_timestamp_seconds, epoch(now()) - epoch(input_end) AS input_age_seconds FROM input_size)
UNPIVOT (value FOR name IN (COLUMNS(*)))
