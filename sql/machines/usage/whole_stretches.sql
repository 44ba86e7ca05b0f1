-- A mean needs no more than one sample, so every bucket counts.
-- Grain: one row, without bounds.
SELECT -(2 ** 62)::BIGINT AS from_us, (2 ** 62)::BIGINT AS until_us, (2 ** 62)::BIGINT AS disk_until_us
