-- How much history each series has.
-- Grain: one row per series.
SELECT
    unique_id::VARCHAR AS unique_id,
    grain::VARCHAR AS grain,
    part_of::VARCHAR AS part_of,
    count(DISTINCT ds) FILTER (y IS NOT NULL)::INTEGER AS observed
FROM series
GROUP BY ALL
ORDER BY unique_id
