-- Puts each sample in its series' nearest bucket, and averages those that share one.
-- Grain: one row per series and bucket number.
WITH numbered AS (
    SELECT unique_id, grain, y, bucket_number(spec, sampled_at) AS n FROM kept_samples JOIN grids AS spec USING (unique_id)
)

SELECT
    unique_id, grain, n,
    avg(y ORDER BY y)::DOUBLE AS y,
    (count(*) - 1)::INTEGER AS duplicates,
    -- Of a long series, its newest part is forecast.
    n <= max(n) OVER (PARTITION BY unique_id) - 200000 AS is_too_old
FROM numbered
GROUP BY unique_id, grain, n
ORDER BY unique_id, n
