-- What a table of series holds, and what can be computed from it.
-- Grain: one row.
WITH local_rows AS (
    SELECT *, timezone(getvariable('time_zone'), ds) AS local_time FROM series
),

shown AS (
    SELECT [unique_id, local_time::VARCHAR, printf('%.6g', y)] AS cells FROM local_rows WHERE y IS NOT NULL ORDER BY ds, unique_id LIMIT 3
)

SELECT
    format('{:,} series from {} to {}.', count(DISTINCT unique_id), min(local_time)::DATE, max(local_time)::DATE) AS found,
    [['series', 'time', 'value']] || (SELECT list(cells) FROM shown) AS rows,
    ['backtested forecasts with quantiles, and the capacity to provision'] AS results,
    epoch(max(ds)) - epoch(min(ds)) AS span_s
FROM local_rows
