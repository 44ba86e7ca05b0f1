-- The time for which one part holds all usage, even if the parts beside it are missing. Parts are cut by
-- start time, in the middle of a period, so the periods at both ends are shared with the neighbours.
-- Grain: one row.
WITH bounds AS (
    SELECT
        min(at_us) AS first_start_us,
        max(at_us) AS last_start_us,
        max(until_us) AS last_end_us,
        max(until_us * (disk_io_time > 0)::BIGINT) AS disk_until_us,
        coalesce(sum((end_us > until_us)::INTEGER), 0) AS capped_spans,
        try_cast(regexp_extract(getvariable('file')::VARCHAR, '-of-(\d+)', 1) AS BIGINT) AS parts
    FROM (SELECT *, capped_end_us(at_us, end_us) AS until_us FROM parsed_rows WHERE end_us > at_us)
)

SELECT
    getvariable('part')::INTEGER AS part,
    CASE
        WHEN getvariable('part') = 0 THEN window_start_us()
        ELSE (first_start_us + period_us() - 1) // period_us() * period_us()
    END::BIGINT AS from_us,
    CASE
        WHEN getvariable('part') = parts - 1 THEN least(last_end_us, (last_start_us // period_us() + 1) * period_us())
        ELSE last_start_us // period_us() * period_us()
    END::BIGINT AS until_us,
    nullif(disk_until_us, 0)::BIGINT AS disk_until_us,
    capped_spans::BIGINT AS capped_spans
FROM bounds
