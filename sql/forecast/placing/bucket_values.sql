-- Puts each sample in its series' nearest bucket, and averages those that share one.
-- Grain: one row per series and bucket number.
WITH numbered AS (
    SELECT
        unique_id, grain, ordinal, y,
        (epoch(clock_time(is_local, sampled_at)) - epoch(origin + to_months(phase_months))) / step_s AS steps,
        -- A local time that the clocks skip reads an hour late, which is half of a two-hour step.
        CASE WHEN is_local AND step_s = 7200 THEN ceil(steps - 0.5) ELSE floor(steps + 0.5) END::BIGINT AS n
    FROM kept_samples
    JOIN grids USING (unique_id)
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
